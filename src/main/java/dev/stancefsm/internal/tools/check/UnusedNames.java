package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Warns of declarations that nothing uses. */
final class UnusedNames {
  private static final String REMEDY =
      "Use it or remove it. If it is there for the game, add '# stance-ignore: unused'.";

  private final Model machine;
  private final Problems problems;
  private final Set<String> used = new HashSet<>();

  /** For each state, the params that a base or a template gave it. */
  private final Map<StateDef, Set<String>> inherited = new HashMap<>();

  UnusedNames(Model machine, Problems problems) {
    this.machine = machine;
    this.problems = problems;
  }

  void report() {
    Walk.everywhere(machine, part -> used.add(declaredName(part)));
    // A var that is only written may be there for the game to read.
    Walk.actions(machine, Action.Assign.class).forEach(assign -> used.add(assign.target().name()));
    // Of a param that names a target or a tag, the model keeps only the value.
    used.addAll(machine.pinned());
    for (ParamDef param : machine.params()) {
      if (param.position().use() != null || !isOwn(param.position())) {
        inherited
            .computeIfAbsent(param.owner(), unused -> new LinkedHashSet<>())
            .add(WarningText.ownName(param.name()));
      }
    }
    machine.params().forEach(this::check);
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

  private static String declaredName(Expr part) {
    if (part instanceof Expr.FieldRef field) {
      return field.name().substring(0, field.name().lastIndexOf('.'));
    }
    boolean isName =
        part instanceof Expr.ParamRef
            || part instanceof Expr.VarRef
            || part instanceof Expr.TriggerRef
            || part instanceof Expr.TimerRef
            || part instanceof Expr.ConditionRef;
    return isName ? ExprText.of(part) : "";
  }

  /** A misspelt override declares a new param, and leaves the one that was meant as it was. */
  private void check(ParamDef param) {
    if (!used.contains(param.name())) {
      String name = WarningText.ownName(param.name());
      Set<String> others = inherited.getOrDefault(param.owner(), Set.of());
      warn(
          "param",
          param.name(),
          param.position(),
          others.contains(name) ? Remedy.of(REMEDY) : problems.suggest(name, others, REMEDY));
    }
  }

  private void check(String kind, String name, Position at) {
    if (!used.contains(name)) {
      warn(kind, name, at, REMEDY);
    }
  }

  private void warn(String kind, String name, Position at, String remedy) {
    warn(kind, name, at, Remedy.of(remedy));
  }

  private void warn(String kind, String name, Position at, Remedy remedy) {
    if (isOwn(at)) {
      problems.add(
          Code.UNUSED, at, kind + " " + Words.quote(name) + " is unused: nothing reads it", remedy);
    }
  }

  /** A variant cannot remove what its base declares, so only a file's own names are its fault. */
  private boolean isOwn(Position declared) {
    return declared.file().equals(machine.origin().file());
  }
}
