package dev.stancefsm;

import dev.stancefsm.internal.run.Facades;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.explain.Attempt;
import dev.stancefsm.internal.tools.explain.Reading;
import dev.stancefsm.internal.tools.explain.TickTrace;
import dev.stancefsm.internal.tools.explain.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Watches one machine's real evaluation, to answer "why didn't it jump?". It runs no extra sensor
 * and changes no result, but while it is attached the machine ticks more slowly and allocates. Use
 * it on the machine's thread.
 */
public final class Explainer implements AutoCloseable {
  private final Instance machine;
  private final Tracer tracer = new Tracer();

  private Explainer(Instance machine) {
    this.machine = machine;
  }

  /** Watches a machine from its next tick on. */
  public static Explainer attach(StateMachine<?> machine) {
    Explainer explainer = new Explainer(Facades.open(machine));
    explainer.machine.attach(explainer.tracer);
    return explainer;
  }

  /**
   * Explains the last tick, also one that game code cut short.
   *
   * @throws IllegalStateException if the machine has not ticked since this was attached
   */
  public Explanation lastTick() {
    TickTrace trace = tracer.last();
    if (trace == null) {
      throw new IllegalStateException(
          "the machine has not ticked since the explainer was attached");
    }
    List<Explanation.Verdict> verdicts = new ArrayList<>();
    for (Attempt attempt : trace.attempts()) {
      Explanation.Outcome outcome =
          Explanation.Outcome.valueOf(attempt.outcome().toUpperCase(Locale.ROOT).replace(' ', '_'));
      Explanation.Part condition = attempt.condition() == null ? null : part(attempt.condition());
      verdicts.add(
          new Explanation.Verdict(
              new Transition(attempt.transition()), outcome, attempt.reason(), condition));
    }
    return new Explanation(trace.tick(), List.copyOf(verdicts));
  }

  private static Explanation.Part part(Reading reading) {
    List<Explanation.Part> parts = new ArrayList<>();
    for (Reading inner : reading.parts()) {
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
