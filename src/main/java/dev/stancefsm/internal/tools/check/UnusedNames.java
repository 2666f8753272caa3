package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.HashSet;
import java.util.Set;

/** Warns of declarations that nothing uses. */
final class UnusedNames {
  private final Model machine;
  private final Problems problems;
  private final Set<String> used = new HashSet<>();

  UnusedNames(Model machine, Problems problems) {
    this.machine = machine;
    this.problems = problems;
  }

  void report() {
    Walk.everywhere(machine, part -> used.add(declaredName(ExprFacts.of(part))));
    // A var that is only written may be there for the game to read.
    Walk.actions(machine, Action.Assign.class).forEach(assign -> used.add(assign.target().name()));
    // Of a param that names a target or a tag, the model keeps only the value.
    used.addAll(machine.pinned());
    machine.params().forEach(each -> check("param", each.name(), each.position()));
    machine.vars().forEach(each -> check("var", each.name(), each.position()));
    machine.triggers().forEach(each -> check("trigger", each.name(), each.position()));
    machine.timers().forEach(each -> check("timer", each.name(), each.position()));
    machine
        .conditions()
        .forEach(
            each ->
                check(
                    each.type() == ValueType.BOOLEAN ? "condition" : "value",
                    each.name(),
                    each.position()));
  }

  private static String declaredName(ExprFacts part) {
    return switch (part.reads()) {
      case PARAM, VAR, TRIGGER, TIMER, CONDITION -> part.name();
      case FIELD -> part.name().substring(0, part.name().indexOf('.'));
      case NOTHING, MEMBER, ACTIVE_STATES, STATE_TIME, RANDOM, GAME -> "";
    };
  }

  /** A variant cannot remove what its base declares, so only a file's own names are its fault. */
  private void check(String kind, String name, Position at) {
    if (!used.contains(name) && at.file().equals(machine.origin().file())) {
      problems.add(
          Code.UNUSED,
          at,
          kind + " " + Words.quote(name) + " is unused: nothing reads it",
          "Use it or remove it. If it is there for the game, add '# stance-ignore: unused'.");
    }
  }
}
