package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names that a machine's expressions can use. It fills up as the resolver works. */
final class Scope {
  final Problems problems;
  final Targets targets;
  final Set<String> tags = new LinkedHashSet<>();

  /** The kind of each of the file's own names, such as "param". */
  final Map<String, String> declared = new LinkedHashMap<>();

  /** What each own name stands for. One that is declared but missing here has had its error. */
  final Map<String, Expr> own = new HashMap<>();

  Catalog catalog = Catalog.of(List.of());

  /** Whether the catalog was inferred from the file, for want of a registry. */
  boolean inferred;

  private final IdentityHashMap<Signature, Boolean> seen = new IdentityHashMap<>();
  private final List<Signature> used = new ArrayList<>();

  Scope(List<StateDef> states, StateIndex index, Problems problems) {
    this.problems = problems;
    this.targets = new Targets(index, problems);
    for (StateDef state : states) {
      tags.addAll(state.traits().tags());
    }
  }

  /** Returns the names of a finished machine, whose game provides just what it uses. */
  static Scope of(Model machine, Problems problems) {
    Scope scope = new Scope(machine.states(), machine.index(), problems);
    scope.catalog = Catalog.of(machine.gameNames());
    for (ParamDef param : machine.params()) {
      scope.define("param", param.name(), new Expr.ParamRef(param.name(), param.value()));
    }
    for (VarDef each : machine.vars()) {
      scope.define(
          "var", each.name(), new Expr.VarRef(each.index(), each.name(), each.initial().type()));
    }
    for (TriggerDef trigger : machine.triggers()) {
      scope.define("trigger", trigger.name(), new Expr.TriggerRef(trigger.index(), trigger.name()));
    }
    for (TimerDef timer : machine.timers()) {
      scope.define("timer", timer.name(), new Expr.TimerRef(timer.index(), timer.name()));
    }
    for (ConditionDef condition : machine.conditions()) {
      scope.define("condition", condition.name(), new Expr.ConditionRef(condition));
    }
    return scope;
  }

  private void define(String kind, String name, Expr meaning) {
    declared.put(name, kind);
    own.put(name, meaning);
  }

  /** Returns the file's own names of some kinds, without copying them. */
  Iterable<String> named(String... kinds) {
    List<String> wanted = List.of(kinds);
    return () ->
        declared.keySet().stream().filter(name -> wanted.contains(declared.get(name))).iterator();
  }

  void use(Signature signature) {
    if (seen.put(signature, true) == null) {
      used.add(signature);
      for (Signature sensor : signature.sensors()) {
        use(sensor);
      }
    }
  }

  List<Signature> used() {
    return List.copyOf(used);
  }
}
