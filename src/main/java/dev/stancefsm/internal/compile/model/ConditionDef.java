package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;

/**
 * A named boolean expression.
 *
 * @param levels how deep the body is, with the conditions that it uses written out
 * @param parts how many parts it has, likewise
 */
public record ConditionDef(String name, Expr body, int levels, int parts, Position position) {}
