package dev.stancefsm.internal.model;

import dev.stancefsm.internal.load.Node;
import dev.stancefsm.internal.text.Position;
import dev.stancefsm.internal.value.Value;

/**
 * A constant.
 *
 * @param expr what its value was worked out from
 * @param written its value's text and place: in a file, unless it was overridden
 * @param position where its name is declared
 */
public record ParamDef(
    String name, Value value, Expr expr, Node.Scalar written, Position position) {}
