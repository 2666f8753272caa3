package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.SheetEditor;
import dev.stancefsm.internal.document.Splice;
import dev.stancefsm.internal.tools.debugger.Declined;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Adds, connects, nests and deletes states. Each returns the path of the state to show afterwards.
 */
record StateEdits(PendingEdit draft) {
  String add(StateDef parent, String name, boolean asLayer) throws Declined {
    requireFree(parent, name);
    if (name.isBlank() || name.contains(".")) {
      throw new Declined("A state's name is any text without a dot.");
    }
    draft.apply(draft.file, new Edit.Set(childrenOf(parent, asLayer).key(name), Edit.NOTHING));
    return parent.qualify(name);
  }

  private static KeyPath childrenOf(StateDef parent, boolean asLayer) {
    return KeyPath.of(parent)
        .key(parent.isLayered() || (parent.isLeaf() && asLayer) ? "layers" : "states");
  }

  private static void requireFree(StateDef parent, String name) throws Declined {
    if (parent.children().stream().anyMatch(child -> child.name().equals(name))) {
      throw new Declined("There is a state " + Words.quote(name) + " there already.");
    }
  }

  void connect(StateDef from, StateDef to) throws Declined {
    String name = draft.model().index().find(from, to.name()) == to ? to.name() : to.path();
    new FieldEdits(draft, from, false).add(List.of("transitions"), Map.of("to", name));
  }

  String makeInitial(StateDef state) throws Declined {
    if (state.isRoot() || state.isLayer()) {
      throw new Declined("Layers are all active at once, so none is the initial one.");
    }
    KeyPath initial = KeyPath.of(state.parent()).key("initial");
    if (draft.written(draft.file, initial) != null && state.parent().children().get(0) == state) {
      draft.remove(draft.file, initial);
    }
    StateDef now = draft.state(state.path());
    if (now.parent().initial() != now) {
      draft.apply(draft.file, new Edit.Set(initial, state.name()));
    }
    return state.path();
  }

  /**
   * Moves a state into another. The machine still starts where it did, and every arrow leads where
   * it did.
   */
  String nest(StateDef state, StateDef parent) throws Declined {
    if (state.holds(parent) || parent == state.parent()) {
      throw new Declined(
          state.holds(parent) ? "A state cannot go inside itself." : "It is there already.");
    } else if (!draft.from(state).isEmpty()) {
      throw new Declined(
          Words.quote(state.name())
              + " comes from "
              + draft.from(state)
              + ", so it can be moved only there.");
    }
    requireFree(parent, state.name());
    StateDef old = state.parent();
    List<String> arrows = arrows();
    shortenPaths(state);
    boolean wasInitial = !state.isLayer() && old.initial() == state;
    if (wasInitial && draft.written(draft.file, KeyPath.of(old).key("initial")) != null) {
      draft.apply(draft.file, new Edit.Remove(KeyPath.of(old).key("initial")));
    }
    draft.apply(draft.file, new Edit.Move(KeyPath.of(state), childrenOf(parent, false), Edit.LAST));
    draft.tidy(draft.file, KeyPath.of(state).parent());
    String path = parent.qualify(state.name());
    if (!arrows.equals(arrows())) {
      throw new Declined(
          "There, an arrow would lead to another state of the same name. Rename one of them first.");
    }
    for (String inner = path; wasInitial && old.encloses(parent) && !inner.equals(old.path()); ) {
      StateDef step = draft.state(inner);
      inner =
          step.isLayer() ? step.parent().path() : draft.state(makeInitial(step)).parent().path();
    }
    return path;
  }

  /** Names each arrow by the names of its ends, which a move leaves as they are. */
  private List<String> arrows() throws Declined {
    return draft.model().transitions().stream()
        .map(
            each ->
                each.source().name() + " " + each.targets().stream().map(StateDef::name).toList())
        .sorted()
        .toList();
  }

  /**
   * A dotted path to a state that is about to move would lead nowhere, so its name alone is
   * written.
   */
  private void shortenPaths(StateDef moving) throws Declined {
    StateIndex index = draft.model().index();
    Map<String, List<Splice>> splices = new HashMap<>();
    for (Reference each : draft.compiled().references()) {
      StateDef owner =
          each.target() instanceof Reference.State named
              ? named.state()
              : each.target() instanceof Reference.Declared name ? name.owner() : null;
      String text = each.source().text().substring(each.from(), each.to());
      if (owner != null && moving.holds(owner) && !each.declares()) {
        String shortest =
            index.shortName(owner)
                + (each.target() instanceof Reference.State
                    ? ""
                    : text.substring(Math.max(0, text.lastIndexOf('.'))));
        Span span = each.span();
        Splice splice = new Splice(span.start().offset(), span.end(), shortest);
        List<Splice> ofFile =
            splices.computeIfAbsent(PendingEdit.fileOf(span.start()), unused -> new ArrayList<>());
        if (text.endsWith("." + shortest) && span.text().equals(text) && !ofFile.contains(splice)) {
          ofFile.add(splice);
        }
      }
    }
    for (Map.Entry<String, List<Splice>> file : splices.entrySet()) {
      if (!file.getValue().isEmpty()) {
        draft.splice(file.getKey(), file.getValue());
      }
    }
  }

  /**
   * Deletes a state with the arrows that lead to it. One that is inherited goes from its base if
   * {@code editsBase}, or else only from this machine.
   */
  String delete(StateDef state, boolean editsBase) throws Declined {
    if (state.isRoot()) {
      throw new Declined("The machine itself cannot be deleted here.");
    }
    record Cut(String file, int offset, KeyPath path) {}
    boolean hides = !editsBase && !draft.from(state).isEmpty();
    List<Cut> cuts = new ArrayList<>();
    for (TransitionDef arrow : draft.model().transitions()) {
      if (!state.holds(arrow.source())
          && arrow.each() == null
          && !arrow.targets().isEmpty()
          && arrow.targets().stream().allMatch(state::holds)) {
        Node item =
            Objects.requireNonNull(
                draft.find(
                    KeyPath.of(arrow.source())
                        .key("transitions")
                        .item(Forms.indexOf(draft, arrow))));
        // A template's arrow serves its other uses too, unless the state is in that template
        // itself.
        if (draft.isOwn(arrow.position())
            || (!hides && Objects.equals(arrow.position().use(), state.position().use()))) {
          cuts.add(
              new Cut(
                  PendingEdit.fileOf(item.position()),
                  item.position().offset(),
                  draft.pathOf(item)));
        }
      }
    }
    Node initial = draft.find(KeyPath.of(state.parent()).key("initial"));
    if (initial != null
        && state.parent().initial() == state
        && (!hides || draft.isOwn(initial.position()))) {
      cuts.add(
          new Cut(
              PendingEdit.fileOf(initial.position()),
              initial.position().offset(),
              draft.pathOf(initial)));
    }
    Position first = draft.declaration(state);
    for (Position key : hides ? List.<Position>of() : List.of(state.position(), first)) {
      if (!Sheet.hasExtension(key.file())) {
        cuts.add(new Cut(PendingEdit.fileOf(key), key.offset(), draft.pathOfKey(key)));
      }
    }
    if (!hides && Sheet.hasExtension(first.file())) {
      Table table = draft.tableAt(first);
      draft.splice(
          PendingEdit.fileOf(first),
          List.of(
              SheetEditor.removeRow(
                  table.sheet, Objects.requireNonNull(table.rows().get(state.name())))));
    }
    // From the end, so that each leaves the paths of the rest as they are.
    for (Cut cut :
        cuts.stream().distinct().sorted(Comparator.comparingInt(Cut::offset).reversed()).toList()) {
      draft.remove(cut.file, cut.path);
    }
    if (hides) {
      draft.apply(draft.file, new Edit.Set(KeyPath.of(state), "removed"));
    }
    return state.parent().path();
  }
}
