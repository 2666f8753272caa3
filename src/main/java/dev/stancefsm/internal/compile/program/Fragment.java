package dev.stancefsm.internal.compile.program;

import java.util.List;

/** Any node of a procedure's tree. A walk that only counts or measures needs no more than this. */
public sealed interface Fragment permits Op, Op.Case, Operand {
  /** Returns the fragments directly inside this one. */
  default List<? extends Fragment> parts() {
    return List.of();
  }
}
