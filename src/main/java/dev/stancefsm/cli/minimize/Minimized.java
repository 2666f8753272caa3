package dev.stancefsm.cli.minimize;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.check.Equivalence;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A definition with its equivalent states merged, and without what can never happen. Given the same
 * inputs, params and seed, it asks the game for the same actions as the original.
 *
 * @param text a whole YAML file that extends no other
 * @param statesBefore how many states the original has
 * @param states how many states it has
 * @param notes what was merged and dropped, a line for each
 */
public record Minimized(String text, int statesBefore, int states, List<String> notes) {
  public static Minimized of(Model machine) {
    Plan plan = new Plan(machine);
    DefinitionWriter writer = new DefinitionWriter(plan);
    List<String> notes = new ArrayList<>(plan.notes());
    if (machine.variants().has("")) {
      notes.add("left out 'variants'; name the sheet again, from where the result lies");
    }
    return new Minimized(writer.text(), machine.states().size() - 1, writer.states(), notes);
  }

  /**
   * Returns why the text cannot stand for the original, or null. Written out, aliases and bases can
   * pass a limit, and a dropped use can change an inferred type, end the sampling of a name or end
   * the delivery of a trigger.
   */
  public @Nullable String fault(Model original, @Nullable Catalog game) {
    Compilation result =
        Compiler.compile(new Origin(List.of(new Source("minimized.yaml", text)), Map.of()), game);
    Model machine = result.model();
    if (machine == null) {
      return "the result would not load, so it was not written: "
          + result.problems().stream()
              .filter(Problem::isError)
              .findFirst()
              .orElseThrow(AssertionError::new)
              .message();
    }
    Set<String> undelivered = consumedOnce(machine);
    undelivered.retainAll(awaited(original));
    if (!undelivered.isEmpty()) {
      return "the result would consume "
          + Words.list(undelivered)
          + " differently, so it was not written: each 'on' that names it is in a part that would go";
    }
    List<String> sampled = Equivalence.sensingSamples(original);
    return sampled.equals(Equivalence.sensingSamples(machine))
        ? null
        : "the result would run other sensors, so it was not written: the .began, .ended or .time of one of "
            + Words.list(sampled)
            + " is used by a part that would go";
  }

  /**
   * Returns the triggers that a delivery of another may consume for the rest of a tick. One that is
   * delivered itself would become true again.
   */
  private static Set<String> consumedOnce(Model machine) {
    Set<String> consumed = new TreeSet<>();
    for (Action.Consume action : Walk.actions(machine, Action.Consume.class)) {
      for (Expr target : action.targets()) {
        if (target instanceof Expr.TriggerRef trigger
            && machine.triggers().get(trigger.index()).fields().isEmpty()) {
          consumed.add(trigger.name());
        }
      }
    }
    Set<String> awaited = awaited(machine);
    consumed.removeIf(trigger -> awaited.isEmpty() || awaited.contains(trigger));
    return consumed;
  }

  /** Returns the triggers that some 'on' names. */
  private static Set<String> awaited(Model machine) {
    Set<String> names = new HashSet<>();
    machine.transitions().forEach(each -> each.on().forEach(trigger -> names.add(trigger.name())));
    return names;
  }
}
