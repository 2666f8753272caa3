package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.Value;
import java.util.Objects;

/** A program that is ready to run. It keeps no state, so any number of threads may share it. */
public abstract class Runner {
  public abstract void start(long[] slots, Object context, Host host);

  public abstract void tick(long[] slots, Object context, Host host);

  public abstract void frame(long[] slots, Object context, Host host);

  public static Arguments arguments(Host host) {
    return Objects.requireNonNull(host.arguments);
  }

  /** Signals, if anyone wants it. */
  public static void tell(Host host, int event, int subject, int detail) {
    if (host.observed) {
      host.signal(event, subject, detail);
    }
  }

  public static String text(Host host, String param) {
    return host.text(param);
  }

  public static void watch(Host host, int note, Value value) {
    host.watch(note, value);
  }

  // Each Operand.Verb has one of these, and all take what a request has.

  public static boolean enqueue(Host host, int message, int slot) {
    return host.enqueue(message, slot);
  }

  public static boolean dequeue(Host host, int unusedMessage, int slot) {
    return host.dequeue(slot);
  }

  public static boolean postpone(Host host, int message, int unusedSlot) {
    return host.postpone(message);
  }

  public static boolean setBack(Host host, int unusedMessage, int slot) {
    return host.setBack(slot);
  }
}
