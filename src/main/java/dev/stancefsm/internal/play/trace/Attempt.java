package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What became of one transition in one tick.
 *
 * @param condition its {@code when}, if that was read
 * @param age its state's age in ticks when it was tried
 * @param length the ticks that its {@code after} waits
 * @param cause the transition that kept it from being tried, if one did
 * @param delivery the send that it was offered, if it has {@code on}
 * @param odds its part in a draw, if its weight was read
 * @param target where it led, if it was taken
 * @param pause what kept it from being tried, if a pause did
 */
public record Attempt(
    TransitionDef transition,
    Verdict verdict,
    @Nullable ConditionPart condition,
    double age,
    long length,
    @Nullable TransitionDef cause,
    TickEvent.@Nullable Sent delivery,
    @Nullable Odds odds,
    @Nullable StateDef target,
    @Nullable Pause pause) {
  private static final int MAX_REASONS = 8;

  /** Every way that a transition can fare. */
  public enum Verdict {
    TAKEN,
    /** It has no target; its actions ran. */
    RAN,
    /** It held, but aims at a state that is already active. */
    STAYED,
    /** The same, but it is prompted, so its actions ran. */
    PROMPTED,
    FALSE,
    /** It is a lone {@code after}, and has acted. */
    SPENT,
    /** An active final state is in its way. */
    FINAL,
    /** Its {@code after} is not over. */
    WAITING,
    /** It has a weight, and nothing else kept it from holding. */
    NOT_DRAWN,
    /** None of the triggers under its {@code on} was delivered. */
    NOT_SENT,
    /** An earlier transition had consumed the send. */
    CONSUMED,
    /** Its state, or one around it, is paused. */
    PAUSED,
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
      case STAYED, PROMPTED -> Outcome.HELD;
      case FALSE, SPENT, WAITING, NOT_DRAWN -> Outcome.FALSE;
      case FINAL,
          NOT_SENT,
          CONSUMED,
          PAUSED,
          OUTRANKED,
          LEFT,
          OVERRULED,
          JUST_ENTERED,
          INTERRUPTED ->
          Outcome.NOT_TRIED;
    };
  }

  Attempt ending(Verdict last, @Nullable ConditionPart read, @Nullable StateDef to) {
    return new Attempt(transition, last, read, age, length, null, delivery, odds, to, null);
  }

  Attempt with(Odds known) {
    return new Attempt(
        transition, verdict, condition, age, length, null, delivery, known, null, null);
  }

  /** Returns why, in a line. */
  public String reason() {
    List<String> parts = new ArrayList<>();
    if (delivery != null) {
      parts.add(sendInWords(delivery));
    }
    String why = why();
    if (!why.isEmpty()) {
      parts.add(why);
    }
    parts.addAll(results());
    return parts.isEmpty() ? "it always holds" : String.join("; ", parts);
  }

  /**
   * Returns what {@link #reason} says that the condition cannot: the send, the draw, the way back.
   */
  public List<String> circumstances() {
    List<String> parts = results();
    if (delivery != null) {
      parts.add(0, sendInWords(delivery));
    }
    return parts;
  }

  private static String sendInWords(TickEvent.Sent send) {
    return "sent " + Timeline.brief(send);
  }

  private List<String> results() {
    List<String> parts = new ArrayList<>();
    if (odds != null) {
      parts.add(odds.words());
    }
    if (target != null && transition.toBack()) {
      parts.add("back leads to " + target.path());
    }
    return parts;
  }

  private String why() {
    String other = cause == null ? "another transition" : ExprText.heading(cause);
    return switch (verdict) {
      case TAKEN, RAN, FALSE, NOT_DRAWN -> decisive();
      case NOT_SENT -> "nothing was sent to it in this tick";
      case CONSUMED -> "an earlier transition consumed it";
      case PAUSED -> Objects.requireNonNull(pause).words();
      case STAYED -> "its target is already active, so nothing is done";
      case PROMPTED -> "its actions ran, and no state was entered";
      case SPENT -> "it has acted once since its state was entered";
      case FINAL -> "a final state is active beside its target";
      case WAITING ->
          Ticks.isForever(length)
              ? "its wait has no end"
              : "has waited "
                  + Timeline.brief(Value.of(age))
                  + " of "
                  + Words.count(length, "tick");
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
    return reasons.isEmpty() && verdict == Verdict.FALSE ? "it never holds" : join(reasons);
  }

  static String join(Set<String> reasons) {
    List<String> shown = new ArrayList<>(reasons);
    return String.join("; ", shown.subList(0, Math.min(shown.size(), MAX_REASONS)))
        + (shown.size() > MAX_REASONS ? "; ..." : "");
  }
}
