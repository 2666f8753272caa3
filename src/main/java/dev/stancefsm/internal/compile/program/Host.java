package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a program is running for. One that only works out expressions has little to do.
 * A game's machine is one, so nothing here is public: back ends call it through {@link Runner}. The
 * result of a request that has none to give means nothing; it lets the call be an operand.
 */
public abstract class Host {
  /** Whether anyone wants signals. A field, so that a machine with no listener pays one load. */
  protected boolean observed;

  /** Not null if the program {@linkplain Program#fillsArguments() fills arguments}. */
  protected @Nullable Arguments arguments;

  protected Host() {}

  protected void signal(int event, int subject, int detail) {}

  /** Returns a text param by its name, for code that serves several definitions. */
  protected abstract String text(String param);

  /** Keeps a message for the next tick, with its data from a slot on. */
  protected boolean enqueue(int message, int firstSlot) {
    return false;
  }

  /**
   * Puts the next message that has arrived in a slot, and its data in place; false if none is left.
   */
  protected boolean dequeue(int slot) {
    return false;
  }

  /** Puts this tick's sends of one message back in the queue. */
  protected boolean postpone(int message) {
    return false;
  }

  /** Sets back the clock in a slot, with all that refers to it. */
  protected boolean setBack(int slot) {
    return false;
  }

  protected void watch(int note, Value value) {}
}
