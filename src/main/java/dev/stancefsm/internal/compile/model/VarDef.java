package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;

/**
 * A number, a boolean or a word that each machine keeps for itself: a var, or a trigger's field.
 *
 * @param name its owner's path, a dot and its own name; or just that, if the root owns it
 * @param expr what its starting value was worked out from
 * @param words those that it may hold, if it is text
 */
public record VarDef(
    int index,
    String name,
    StateDef owner,
    Value initial,
    Expr expr,
    List<String> words,
    Position position) {
  public Expr.VarRef reference() {
    return new Expr.VarRef(index, name, initial.type(), words);
  }

  public Expr.FieldRef asField() {
    return new Expr.FieldRef(index, name, initial.type(), words);
  }

  /** Returns what a slot holds for a value of its type: for a word, its place in the list or -1. */
  public long bits(Value value) {
    return words.isEmpty() ? value.bits() : words.indexOf(value.text());
  }

  /** Returns whether it can hold a value. */
  public boolean fits(Value value) {
    return value.type() == initial.type() && (words.isEmpty() || words.contains(value.text()));
  }

  public Value value(long bits) {
    return words.isEmpty() ? Value.ofBits(initial.type(), bits) : Value.of(words.get((int) bits));
  }
}
