package dev.stancefsm.internal.compile.program;

import java.util.ArrayList;
import java.util.List;

/** One statement of a program. */
public sealed interface Op extends Fragment {
  /** Has no default method, so a new kind does not compile until every back end handles it. */
  interface Visitor<R> {
    R store(Store op);

    R storeText(StoreText op);

    R clear(Clear op);

    R branch(If op);

    R choose(Switch op);

    R repeat(Repeat op);

    R perform(Do op);

    R leave(Return op);

    R signal(Signal op);
  }

  <R> R accept(Visitor<R> visitor);

  /** Puts a value in a slot: a boolean as 1 or 0, and a double as its raw bits. */
  record Store(int slot, Operand value) implements Op {
    @Override
    public List<Operand> parts() {
      return List.of(value);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.store(this);
    }
  }

  /** Puts text where {@link Arguments} finds it. */
  record StoreText(int index, Operand value) implements Op {
    @Override
    public List<Operand> parts() {
      return List.of(value);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.storeText(this);
    }
  }

  /** Zeroes the slots from {@code from} up to, but not including, {@code to}. */
  record Clear(int from, int to) implements Op {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.clear(this);
    }
  }

  /**
   * A branch.
   *
   * @param rare a hint that the test holds in few ticks; {@code then} must end in a return, and
   *     {@code otherwise} be empty
   */
  record If(Operand test, List<Op> then, List<Op> otherwise, boolean rare) implements Op {
    public If(Operand test, List<Op> then, List<Op> otherwise) {
      this(test, then, otherwise, false);
    }

    public If(Operand test, List<Op> then) {
      this(test, then, List.of());
    }

    @Override
    public List<Fragment> parts() {
      List<Fragment> parts = new ArrayList<>();
      parts.add(test);
      parts.addAll(then);
      parts.addAll(otherwise);
      return parts;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.branch(this);
    }
  }

  /** Runs the case whose key is in a slot, or nothing if there is none. Keys ascend. */
  record Switch(int slot, List<Case> cases) implements Op {
    @Override
    public List<Case> parts() {
      return cases;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choose(this);
    }
  }

  /** Evaluates a test again and again until it is false. */
  record Repeat(Operand test) implements Op {
    @Override
    public List<Operand> parts() {
      return List.of(test);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.repeat(this);
    }
  }

  /** Makes a call, of a procedure or of the game, for its effects alone. */
  record Do(Operand call) implements Op {
    @Override
    public List<Operand> parts() {
      return List.of(call);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.perform(this);
    }
  }

  /** Ends the procedure. */
  record Return(boolean result) implements Op {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.leave(this);
    }
  }

  /** Calls {@link Host#signal} if the host is {@link Host#observed}. */
  record Signal(int event, int subject, int detail) implements Op {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.signal(this);
    }
  }

  /** One case of a {@link Switch}. The label says, for a listing, what the key stands for. */
  record Case(int key, String label, List<Op> body) implements Fragment {
    @Override
    public List<Op> parts() {
      return body;
    }
  }
}
