package dev.stancefsm.internal.tools;

import dev.stancefsm.Listener;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Instance;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a tool in another package reach the inside of a game's machine. It goes in as a listener, so
 * that the public API needs no method for it.
 */
public final class Instances implements Listener<Object>, Instance.Receiver {
  private @Nullable Instance received;

  private Instances() {}

  public static Instance of(StateMachine<?> machine) {
    Instances receiver = new Instances();
    machine.addListener(receiver);
    return Objects.requireNonNull(receiver.received);
  }

  @Override
  public void receive(Instance machine) {
    received = machine;
  }
}
