package dev.stancefsm.internal.tools.minimize;

import dev.stancefsm.internal.compile.model.Model;
import java.util.List;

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
    return new Minimized(
        writer.text(), machine.states().size() - 1, writer.states(), List.copyOf(plan.notes()));
  }
}
