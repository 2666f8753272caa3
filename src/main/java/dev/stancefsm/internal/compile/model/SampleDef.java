package dev.stancefsm.internal.compile.model;

/**
 * Something whose changes a machine notes in each tick, since a {@link Expr.Member} asks for them.
 *
 * @param subject a named condition, a boolean var, a predicate of the game's, or a timer whose end
 *     is used
 */
public record SampleDef(int index, String name, StateDef owner, Expr subject) {}
