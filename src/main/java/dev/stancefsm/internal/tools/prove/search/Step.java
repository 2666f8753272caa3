package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A start or a tick, for all states and inputs at once.
 *
 * @param next the value of each part of the state afterwards
 * @param allowed where the inputs keep to the assumptions
 * @param inputs in the order in which they are read, but for the dice
 * @param sendsAtMost item n is where there are at most n sends
 * @param dice in the order in which they are drawn
 * @param drawn how many of the dice this step draws
 */
public record Step(
    Map<Unknown, Cases> next,
    int allowed,
    List<Input> inputs,
    List<Integer> sendsAtMost,
    List<Unknown> dice,
    Cases drawn) {

  /**
   * An input, with the value that it has if the game does nothing.
   *
   * @param question what it is an answer to, if any; it then stays as that was last answered
   */
  public record Input(Unknown unknown, double defaultValue, @Nullable Object question) {}

  /** Returns the step with more state. */
  public Step with(Map<Unknown, Cases> more) {
    Map<Unknown, Cases> all = new LinkedHashMap<>(next);
    all.putAll(more);
    return new Step(all, allowed, inputs, sendsAtMost, dice, drawn);
  }

  public Step allowing(int only) {
    return new Step(next, drawn.atoms().bdd.and(allowed, only), inputs, sendsAtMost, dice, drawn);
  }
}
