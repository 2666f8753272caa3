package dev.stancefsm.cli.diff;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.tools.prove.StuckSearch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a game can see of two machines, paired up. It follows {@code formerly} and {@code renamed}.
 */
final class Counterparts {
  /** Something that is true or false of each, with the words for when it is true. */
  record Fact(String words, Expr ofOld, Expr ofNew) {}

  final Executable old;
  final Executable edited;
  final List<Fact> facts = new ArrayList<>();
  final Map<VarDef, VarDef> vars = new LinkedHashMap<>();
  private final NameIndex names;

  Counterparts(Model before, Model after) {
    old = Executable.withoutGame(before);
    edited = Executable.withoutGame(after);
    names = edited.nameIndex();
    Map<StateDef, List<StateDef>> forerunners = new LinkedHashMap<>();
    after.states().stream().skip(1).forEach(state -> forerunners.put(state, new ArrayList<>()));
    for (StateDef state : before.states().subList(1, before.states().size())) {
      StateDef successor = names.successor(OldState.of(before, state));
      if (successor != null) {
        forerunners.getOrDefault(successor, new ArrayList<>()).add(state);
      } else if (state.isLeaf()) {
        facts.add(new Fact("in " + state.path(), in(state), any(List.of(), Counterparts::in)));
      }
    }
    forerunners.forEach(
        (state, olds) -> {
          // A new parent around old states is only another way to write them.
          if (!olds.isEmpty() || state.isLeaf()) {
            facts.add(new Fact("in " + state.path(), any(olds, Counterparts::in), in(state)));
          }
          if (olds.size() == 1) {
            facts.add(new Fact("enters " + state.path(), entered(olds.get(0)), entered(state)));
          }
        });
    Stream.concat(before.states().stream(), after.states().stream())
        .flatMap(state -> state.traits().tags().stream())
        .distinct()
        .forEach(
            tag ->
                facts.add(new Fact("tagged " + tag, new Expr.Tagged(tag), new Expr.Tagged(tag))));
    facts.add(
        new Fact(
            "finished",
            StuckSearch.isFinished(before.root()),
            StuckSearch.isFinished(after.root())));
    for (VarDef variable : before.vars()) {
      Cell cell =
          names.cell(Cell.Kind.VAR, OldState.unlessRoot(before, variable.owner()), variable.name());
      if (cell != null) {
        vars.put(variable, after.vars().get(cell.index()));
      }
    }
  }

  private static Expr in(StateDef state) {
    return new Expr.In(state, state.path());
  }

  private static Expr entered(StateDef state) {
    return new Expr.Happened(Expr.Happened.Kind.ENTERED, state.path(), state.path());
  }

  private static Expr any(List<StateDef> states, Function<StateDef, Expr> test) {
    return new Expr.Logic(false, states.stream().map(test).toList());
  }

  /** Returns what a game may do: all that it may by default to either, under the old names. */
  Assumptions assumptions() {
    Assumptions before = Assumptions.byDefault(old.model());
    Assumptions after = Assumptions.byDefault(edited.model());
    List<TriggerDef> sent = new ArrayList<>(after.sent());
    for (TriggerDef trigger : old.model().triggers()) {
      int index = names.find(Cell.Kind.TRIGGER, trigger.name());
      TriggerDef twin = index < 0 ? trigger : edited.model().triggers().get(index);
      if (sent.remove(twin) || before.sent().contains(trigger)) {
        sent.add(new TriggerDef(0, trigger.name(), fields(trigger, twin), trigger.position()));
      }
    }
    List<VarDef> written = new ArrayList<>(after.written());
    for (VarDef variable : old.model().vars()) {
      VarDef twin = vars.getOrDefault(variable, variable);
      // One that only one file assigns is that file's business.
      if ((written.remove(twin) || twin.equals(variable)) && before.written().contains(variable)) {
        written.add(merged(variable.name(), variable, twin));
      }
    }
    // The same goes for a trigger that only one of them sends itself.
    sent.removeIf(trigger -> isOwn(old, before, trigger) || isOwn(edited, after, trigger));
    return new Assumptions(List.of(), Map.of(), before.sends(), sent, Set.of(), written);
  }

  private static boolean isOwn(Executable machine, Assumptions assumed, TriggerDef trigger) {
    int index = machine.nameIndex().find(Cell.Kind.TRIGGER, trigger.name());
    return index >= 0 && !assumed.sent().contains(machine.model().triggers().get(index));
  }

  private List<VarDef> fields(TriggerDef trigger, TriggerDef twin) {
    List<VarDef> unmatched = new ArrayList<>(twin.fields());
    List<VarDef> fields = new ArrayList<>();
    for (VarDef field : trigger.fields()) {
      Cell cell = names.cell(Cell.Kind.FIELD, null, field.name());
      VarDef other = cell == null ? field : edited.model().fields().get(cell.index());
      unmatched.remove(other);
      fields.add(merged(field.name(), field, other));
    }
    unmatched.forEach(
        field ->
            fields.add(
                merged(
                    trigger.name() + field.name().substring(twin.name().length()), field, field)));
    return fields;
  }

  private static VarDef merged(String name, VarDef one, VarDef other) {
    Set<String> words = new LinkedHashSet<>(one.words());
    words.addAll(one.words().isEmpty() ? List.of() : other.words());
    return new VarDef(
        0, name, one.owner(), one.initial(), one.expr(), List.copyOf(words), one.position());
  }
}
