package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the prover found out about a rule.
 *
 * @param play one that breaks the rule, or that shows that something can happen
 * @param notes sentences that say what else a designer should know
 */
public record Verdict(Rule rule, Outcome outcome, @Nullable Script play, List<String> notes) {
  /** The three verdicts. */
  public enum Outcome {
    HOLDS,
    BROKEN,
    UNDECIDED;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean holds() {
    return outcome == Outcome.HOLDS;
  }
}
