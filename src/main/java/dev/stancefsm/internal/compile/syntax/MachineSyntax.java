package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A definition as it was written. A null formula is one whose error has been reported. */
public record MachineSyntax(
    Node.@Nullable Scalar name,
    int tickRate,
    List<Named> params,
    List<Named> vars,
    List<Node.Scalar> triggers,
    List<TimerSyntax> timers,
    List<Named> conditions,
    StateSyntax root) {

  /** A param, var or condition. */
  public record Named(Node.Scalar name, @Nullable Formula value) {}

  /** A timer. */
  public record TimerSyntax(Node.Scalar name, @Nullable Formula start, @Nullable Formula lasts) {}
}
