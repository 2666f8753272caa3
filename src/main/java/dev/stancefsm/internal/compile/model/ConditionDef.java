package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.ValueType;

/**
 * A named expression: a condition if it is boolean, and otherwise one of the {@code values}.
 *
 * @param levels how deep the body is, with the conditions that it uses written out
 * @param parts how many parts it has, likewise
 */
public record ConditionDef(
    String name,
    StateDef owner,
    ValueType type,
    Expr body,
    int levels,
    int parts,
    Position position) {}
