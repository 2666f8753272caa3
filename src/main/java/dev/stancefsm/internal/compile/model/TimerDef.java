package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A timer. Without {@code start}, only an action starts it.
 *
 * @param steps if it is a sequence, the conditions that must have held before {@code start}
 * @param within how long those may take, which is a constant
 */
public record TimerDef(
    int index,
    String name,
    StateDef owner,
    List<Expr> steps,
    @Nullable Expr start,
    @Nullable Expr within,
    Expr lasts,
    @Nullable Expr paused,
    Position position) {}
