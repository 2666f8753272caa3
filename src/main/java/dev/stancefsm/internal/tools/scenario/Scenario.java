package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.save.Saved;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked scenario, with the machine that its params give.
 *
 * @param load the state to begin in, instead of starting
 */
public record Scenario(
    String name, Executable executable, long seed, @Nullable Saved load, List<Step> steps) {
  /** Sets answers and vars, sends triggers, runs ticks and then checks. */
  public record Step(
      List<Setting> set,
      List<Assignment> vars,
      List<Integer> send,
      long ticks,
      List<Change> during,
      List<Check> checks,
      Position position) {}

  /** What the game sets, writes and sends at one moment inside a step. */
  public record Change(Cue cue, List<Setting> set, List<Assignment> vars, List<Integer> send) {}

  /** The game's answer from now on. */
  public record Setting(Queries.ConstantCall question, Value answer) {}

  /** A var that the game writes. */
  public record Assignment(Expr.VarRef variable, Value value) {}

  /** One thing that a step expects. */
  public sealed interface Check {
    Position position();
  }

  /** A state is active, or is not. */
  public record InState(StateDef state, boolean active, Position position) implements Check {}

  /** Exactly these game actions ran in the step. */
  public record Actions(List<Queries.ConstantCall> calls, Position position) implements Check {}

  /** Exactly these game actions ran in each tick of the step. */
  public record EachTick(List<Queries.ConstantCall> calls, Position position) implements Check {}

  /** A condition holds. */
  public record That(Expr condition, Position position) implements Check {}
}
