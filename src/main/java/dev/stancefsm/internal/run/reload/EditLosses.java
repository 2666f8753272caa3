package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.RetiredNames;
import dev.stancefsm.internal.run.save.Mapping.Lost;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds what an edit has cut loose without making an error: names that a game uses, and overrides.
 */
final class EditLosses {
  private EditLosses() {}

  static List<Lost> between(Executable old, Executable edited) {
    List<Lost> losses = new ArrayList<>();
    RetiredNames retired = edited.retired();
    Set<String> ownSends = new HashSet<>();
    Walk.actions(old.model(), Action.Send.class)
        .forEach(send -> ownSends.add(send.trigger().name()));
    for (Cell.Kind kind : Cell.Kind.values()) {
      Set<String> used = new TreeSet<>(old.askedFor(kind));
      if (kind == Cell.Kind.TRIGGER) {
        // Whether or not it has yet, only the game can send these.
        old.nameIndex().names(kind).stream()
            .filter(name -> !ownSends.contains(name))
            .forEach(used::add);
      }
      for (String name : used) {
        boolean state = kind == Cell.Kind.AGE;
        if (state
            ? means(old, name) && !means(edited, name)
            : old.retired().cell(old, kind, name) != null
                && retired.cell(edited, kind, name) == null) {
          losses.add(
              new Lost(
                  kind,
                  name,
                  kind.noun
                      + " "
                      + Words.quote(name)
                      + " is gone, but the game "
                      + (kind == Cell.Kind.TRIGGER ? "sends" : "uses")
                      + " it; if it has a new name, give the old one under "
                      + (state ? "'formerly'" : "'renamed'")));
        }
      }
    }
    addOrphans(old, edited, losses);
    return losses;
  }

  private static boolean means(Executable executable, String state) {
    return executable.nameIndex().state(state) != null || executable.retired().state(state) != null;
  }

  /** Adds each name that overrode a base's, and is now a name of its own that nothing uses. */
  private static void addOrphans(Executable old, Executable edited, List<Lost> losses) {
    Compilation before = Compiler.compile(old.model().origin(), old.game());
    Set<String> orphans = overriding(before);
    orphans.retainAll(used(before));
    if (orphans.isEmpty()) {
      return;
    }
    Compilation after = Compiler.compile(edited.model().origin(), edited.game());
    orphans.removeAll(overriding(after));
    orphans.removeAll(used(after));
    for (Reference each : after.references()) {
      if (each.declares() && orphans.remove(nameOf(each))) {
        Cell.Kind kind =
            each.target() instanceof Reference.Declared own
                ? own.kind() == Reference.Kind.PARAM ? Cell.Kind.PARAM : Cell.Kind.VAR
                : Cell.Kind.AGE;
        losses.add(
            new Lost(
                kind,
                nameOf(each),
                Words.quote(nameOf(each))
                    + " at "
                    + Words.plain(each.span().start().toString())
                    + " overrode a name that its base no longer has, and now does nothing; give it the base's new name"));
      }
    }
  }

  private static Set<String> overriding(Compilation compiled) {
    Set<Span> keys = new HashSet<>();
    compiled.restated().forEach(link -> keys.add(link.name()));
    Set<String> names = new HashSet<>();
    for (Reference each : keys.isEmpty() ? List.<Reference>of() : compiled.references()) {
      if (each.declares() && keys.contains(each.source().span().written())) {
        names.add(nameOf(each));
      }
    }
    return names;
  }

  private static Set<String> used(Compilation compiled) {
    Set<String> names = new HashSet<>();
    compiled.references().stream()
        .filter(each -> !each.declares())
        .forEach(each -> names.add(nameOf(each)));
    return names;
  }

  private static String nameOf(Reference reference) {
    return reference.target() instanceof Reference.Declared own
        ? own.name()
        : reference.target() instanceof Reference.State state ? state.state().path() : "";
  }
}
