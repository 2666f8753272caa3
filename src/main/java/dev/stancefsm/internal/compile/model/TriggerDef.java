package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;

/** A one-shot input. Each of its fields is kept as a var is, with its default to start with. */
public record TriggerDef(int index, String name, List<VarDef> fields, Position position) {
  public Expr.TriggerRef reference() {
    return new Expr.TriggerRef(index, name);
  }
}
