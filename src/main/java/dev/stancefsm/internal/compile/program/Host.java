package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a program is running for. One that only works out expressions has little to do.
 */
public abstract class Host {
  /** Whether anyone wants signals. A field, so that a machine with no listener pays one load. */
  public boolean observed;

  /** Not null if the program {@linkplain Program#fillsArguments() fills arguments}. */
  protected @Nullable Arguments arguments;

  public final Arguments arguments() {
    return Objects.requireNonNull(arguments);
  }

  /** Signals, if anyone wants it. */
  public final void tell(int event, int subject, int detail) {
    if (observed) {
      signal(event, subject, detail);
    }
  }

  public void signal(int event, int subject, int detail) {}

  /** Returns a text param by its name, for code that serves several definitions. */
  public abstract String text(String param);

  /** Keeps a message for the next tick, with its data from a slot on. Returns true. */
  public boolean enqueue(int message, int firstSlot) {
    return false;
  }

  /**
   * Puts the next message that has arrived in a slot, and its data in place; false if none is left.
   */
  public boolean dequeue(int unused, int slot) {
    return false;
  }

  /**
   * Puts back each of one message that has arrived in this tick, as if it had not. Returns true.
   */
  public boolean postpone(int message, int unused) {
    return false;
  }

  /** Sets back the clock in a slot, with all that refers to it. Returns true. */
  public boolean setBack(int unused, int slot) {
    return false;
  }

  public void watch(int note, Value value) {}
}
