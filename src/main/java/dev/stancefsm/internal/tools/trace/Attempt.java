package dev.stancefsm.internal.tools.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What became of one transition in one tick.
 *
 * @param condition its {@code when}, if that was read
 * @param age its state's age in ticks when it was tried
 * @param length the ticks that its {@code after} waits
 * @param cause the transition that kept it from being tried, if one did
 */
public record Attempt(
    TransitionDef transition,
    Verdict verdict,
    @Nullable ConditionPart condition,
    long age,
    long length,
    @Nullable TransitionDef cause) {
  private static final int MOST_REASONS = 8;

  /** Every way that a transition can fare. */
  public enum Verdict {
    TAKEN,
    /** It has no target; its actions ran. */
    RAN,
    /** It held, but aims at a state that is already active. */
    STAYED,
    FALSE,
    /** Its {@code after} is not over. */
    WAITING,
    /** An earlier transition of its state ended the search. */
    OUTRANKED,
    /** Its state was left before its turn. */
    LEFT,
    /** An outer transition had led inside its state. */
    OVERRULED,
    /** Its state was entered in this tick. */
    JUST_ENTERED,
    /** Game code threw first. */
    INTERRUPTED
  }

  /** A verdict, told coarsely. */
  public enum Outcome {
    TAKEN,
    HELD,
    FALSE,
    NOT_TRIED;

    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public Outcome outcome() {
    return switch (verdict) {
      case TAKEN, RAN -> Outcome.TAKEN;
      case STAYED -> Outcome.HELD;
      case FALSE, WAITING -> Outcome.FALSE;
      case OUTRANKED, LEFT, OVERRULED, JUST_ENTERED, INTERRUPTED -> Outcome.NOT_TRIED;
    };
  }

  Attempt ending(Verdict last, @Nullable ConditionPart read) {
    return new Attempt(transition, last, read, age, length, null);
  }

  /** Returns why, in a line. */
  public String reason() {
    String other = cause == null ? "another transition" : ExprText.heading(cause);
    return switch (verdict) {
      case TAKEN, RAN, FALSE -> decisive();
      case STAYED -> "its target is already active, so nothing is done";
      case WAITING ->
          Ticks.isForever(length)
              ? "its wait has no end"
              : "has waited " + age + " of " + Words.count(length, "tick");
      case OUTRANKED -> "an earlier one held: " + other;
      case LEFT -> "its state had been left by " + other;
      case OVERRULED -> "an outer transition had led inside its state: " + other;
      case JUST_ENTERED -> "its state was entered in this tick";
      case INTERRUPTED -> "game code threw first";
    };
  }

  private String decisive() {
    Set<String> reasons = new LinkedHashSet<>();
    if (transition.after() != null && verdict != Verdict.FALSE) {
      reasons.add("its wait of " + Words.count(length, "tick") + " is over");
    }
    if (condition != null) {
      condition.decisive(reasons);
    }
    List<String> shown = new ArrayList<>(reasons);
    if (shown.isEmpty()) {
      return verdict == Verdict.FALSE ? "it never holds" : "it always holds";
    }
    return String.join("; ", shown.subList(0, Math.min(shown.size(), MOST_REASONS)))
        + (shown.size() > MOST_REASONS ? "; ..." : "");
  }
}
