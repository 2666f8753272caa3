package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.save.Saved;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked scenario, with the machine that its params give.
 *
 * @param subject which of its file's machines and variants it plays; empty if there is no choice
 * @param load the state to begin in, instead of starting
 */
public record Scenario(
    String name,
    String subject,
    Executable executable,
    long seed,
    @Nullable Saved load,
    List<Step> steps) {
  /** Returns false for a script that only plays, and so cannot pass. */
  public boolean expectsAnything() {
    return steps.stream()
        .anyMatch(step -> step.until() != null || !step.expected().equals(Expected.NOTHING));
  }

  /** Returns its name, with its subject. */
  public String title() {
    return subject.isEmpty() ? name : name + " (" + subject + ")";
  }

  /**
   * Gives inputs, perhaps stops the machine, runs ticks and then checks. More inputs may come at
   * moments inside the ticks.
   */
  public record Step(
      TickInputs inputs,
      boolean stop,
      long ticks,
      @Nullable That until,
      String measure,
      Expected expected,
      Position position) {}

  /**
   * What a step expects.
   *
   * @param actions those of the whole step, or null if they may be any
   * @param eachTick likewise, those of each of its ticks
   */
  public record Expected(
      List<InState> states,
      @Nullable Actions actions,
      @Nullable Actions eachTick,
      List<That> conditions) {
    static final Expected NOTHING = new Expected(List.of(), null, null, List.of());
  }

  /** A state is active, or is not. */
  public record InState(StateDef state, boolean active, Position position) {}

  /** Exactly these game actions ran. */
  public record Actions(List<Queries.ConstantCall> calls, Position position) {}

  /** A condition holds. */
  public record That(Expr condition, Position position) {}
}
