package dev.stancefsm;

import dev.stancefsm.internal.play.trace.Attempt;
import dev.stancefsm.internal.play.trace.ConditionPart;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Watches one machine's real evaluation, to answer "why didn't it jump?". It runs no extra sensor
 * and changes no result, but while it is attached the machine ticks more slowly and allocates. Use
 * it on the machine's thread.
 */
public final class Explainer implements AutoCloseable {
  private final Instance machine;
  private final Tracer tracer = new Tracer(Probe.Depth.EVALUATION);

  private Explainer(Instance machine) {
    this.machine = machine;
  }

  /** Watches a machine from its next tick on. */
  public static Explainer attach(StateMachine<?> machine) {
    Explainer explainer = new Explainer(Instance.of(machine));
    explainer.machine.attach(explainer.tracer);
    return explainer;
  }

  /**
   * Explains the last tick, also one that game code cut short.
   *
   * @throws IllegalStateException if the machine has not ticked since this was attached
   */
  public Explanation lastTick() {
    TickRecord tick = last();
    List<Explanation.Verdict> verdicts = new ArrayList<>();
    for (Attempt attempt : Objects.requireNonNull(tick.evaluation()).attempts()) {
      Explanation.Outcome outcome =
          switch (attempt.outcome()) {
            case TAKEN -> Explanation.Outcome.TAKEN;
            case HELD -> Explanation.Outcome.HELD;
            case FALSE -> Explanation.Outcome.FALSE;
            case NOT_TRIED -> Explanation.Outcome.NOT_TRIED;
          };
      Explanation.Part condition = attempt.condition() == null ? null : part(attempt.condition());
      verdicts.add(
          new Explanation.Verdict(
              new Transition(attempt.transition()), outcome, attempt.reason(), condition));
    }
    return new Explanation(tick.tick(), List.copyOf(verdicts));
  }

  /**
   * Returns a line for each thing of the last tick that belongs to no transition: how far a
   * sequence has come, what is paused and by what, and which sends are waiting. The words may
   * change between versions.
   *
   * @throws IllegalStateException if the machine has not ticked since this was attached
   */
  public List<String> notes() {
    return List.copyOf(last().notes());
  }

  private TickRecord last() {
    TickRecord tick = tracer.last();
    if (tick == null) {
      throw new IllegalStateException(
          "the machine has not ticked since the explainer was attached");
    }
    return tick;
  }

  private static Explanation.Part part(ConditionPart reading) {
    List<Explanation.Part> parts = new ArrayList<>();
    for (ConditionPart inner : reading.parts()) {
      parts.add(part(inner));
    }
    return new Explanation.Part(reading.text(), reading.words(), List.copyOf(parts));
  }

  /** Stops watching, which gives the machine its speed back. */
  @Override
  public void close() {
    machine.detach(tracer);
  }
}
