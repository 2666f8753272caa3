package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the fields that are written without their trigger, and so were left to the game. */
final class BareFields {
  private final Model machine;

  /** Each question that may be a field, with that field's full name. */
  private final Map<Expr.Ask, String> suspects = new LinkedHashMap<>();

  BareFields(Model machine) {
    this.machine = machine;
  }

  /** A name that is also asked apart from the trigger is the game's, unless the field is unread. */
  Map<Expr.Ask, String> find() {
    if (machine.fields().isEmpty()) {
      return Map.of();
    }
    for (TransitionDef transition : machine.transitions()) {
      List<Expr> needed = new ArrayList<>(transition.on());
      needed.addAll(TransitionFacts.conjuncts(transition.when()));
      List<Action> actions = new ArrayList<>(transition.actions());
      transition.targets().forEach(target -> actions.addAll(target.behaviour().enter()));
      List<Expr> read = new ArrayList<>();
      Walk.in(transition.when(), read::add);
      Walk.in(transition.weight(), read::add);
      Walk.flatten(actions)
          .forEach(action -> Walk.readBy(action).forEach(each -> Walk.in(each, read::add)));
      suspect(needed, read);
    }
    for (ConditionDef named : machine.conditions()) {
      suspect(TransitionFacts.conjuncts(named.body()), Walk.parts(named.body(), Expr.class));
    }
    Set<String> askedApart = new HashSet<>();
    Walk.parts(machine, Expr.Ask.class).stream()
        .filter(ask -> !suspects.containsKey(ask))
        .forEach(ask -> askedApart.add(ask.call().function().name()));
    Set<String> fieldsRead = new HashSet<>();
    Walk.parts(machine, Expr.FieldRef.class).forEach(field -> fieldsRead.add(field.name()));
    suspects
        .values()
        .removeIf(
            field -> fieldsRead.contains(field) && askedApart.contains(WarningText.ownName(field)));
    return suspects;
  }

  /** Whoever reads both spellings in one place, as in {@code hit.height > height}, means both. */
  private void suspect(List<Expr> needed, List<Expr> read) {
    for (Expr each : needed) {
      if (each instanceof Expr.TriggerRef trigger) {
        for (VarDef field : machine.triggers().get(trigger.index()).fields()) {
          String name = WarningText.ownName(field.name());
          for (Expr part : read.contains(field.asField()) ? List.<Expr>of() : read) {
            if (part instanceof Expr.Ask ask
                && ask.operands().isEmpty()
                && ask.call().function().name().equals(name)) {
              suspects.putIfAbsent(ask, field.name());
            }
          }
        }
      }
    }
  }
}
