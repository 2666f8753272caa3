package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;

/**
 * A constant.
 *
 * @param expr what its value was worked out from
 * @param rank its place in an order in which each param follows those that it is made from
 * @param written its value's text and place: in a file, unless it was overridden
 * @param position where its name is declared
 */
public record ParamDef(
    String name, Value value, Expr expr, int rank, Node.Scalar written, Position position) {}
