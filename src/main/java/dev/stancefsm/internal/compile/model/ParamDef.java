package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;

/**
 * A constant.
 *
 * @param expr what its value was worked out from
 * @param rank its place in an order in which each param follows those that it is made from
 * @param chosen whether it is text that depends on numbers or booleans, through an {@code if}
 * @param written its value's text and place: in a file, unless it was overridden
 * @param position where its name is declared
 */
public record ParamDef(
    String name,
    StateDef owner,
    Value value,
    Expr expr,
    int rank,
    boolean chosen,
    Node.Scalar written,
    Position position) {}
