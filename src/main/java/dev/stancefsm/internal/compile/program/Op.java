package dev.stancefsm.internal.compile.program;

import java.util.List;

/** One statement of a program. */
public sealed interface Op {
  record Store(int slot, Whole value) implements Op {}

  /** Puts text where {@link Arguments} finds it. */
  record StoreText(int index, Text value) implements Op {}

  /** Zeroes the slots from {@code from} up to, but not including, {@code to}. */
  record Clear(int from, int to) implements Op {}

  /**
   * A branch.
   *
   * @param seldom a hint that the test holds in few ticks; {@code then} must end in a return
   */
  record If(Test test, List<Op> then, List<Op> otherwise, boolean seldom) implements Op {
    public If(Test test, List<Op> then, List<Op> otherwise) {
      this(test, then, otherwise, false);
    }

    public If(Test test, List<Op> then) {
      this(test, then, List.of());
    }
  }

  /** Runs the case with a key, or nothing if there is none. Keys ascend. */
  record Switch(Whole key, List<Case> cases) implements Op {}

  record Case(int key, List<Op> body) {}

  /** Evaluates a test again and again until it is false. */
  record Repeat(Test test) implements Op {}

  /** Calls a procedure and ignores its result. */
  record Run(int procedure) implements Op {}

  record Return(boolean result) implements Op {}

  /** Calls a game's action or sensor. */
  record Do(Call call) implements Op {}

  /** Calls {@link Host#signal} if the host is {@link Host#observed}. */
  record Signal(int event, int subject, int detail) implements Op {}
}
