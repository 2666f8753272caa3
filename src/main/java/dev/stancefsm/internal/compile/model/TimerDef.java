package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import org.jspecify.annotations.Nullable;

/** A timer. Without {@code start}, only an action starts it. */
public record TimerDef(
    int index, String name, StateDef owner, @Nullable Expr start, Expr lasts, Position position) {}
