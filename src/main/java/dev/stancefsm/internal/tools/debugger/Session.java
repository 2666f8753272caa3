package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.BadRecording;
import dev.stancefsm.internal.tools.replay.Player;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The machines that one debugger shows. Its public methods are for the game's thread. */
public final class Session implements AutoCloseable {
  private final List<WatchedMachine> machines = new CopyOnWriteArrayList<>();
  private final PauseControl pauseControl = new PauseControl();
  private volatile boolean closed;

  public void attach(String name, StateMachine<?> machine) {
    add(new WatchedMachine(name, machine, pauseControl));
  }

  /** Plays a recording through to show its ticks, and returns warnings about what is not shown. */
  public List<String> openRecording(Player player) throws IOException {
    WatchedMachine watched =
        new WatchedMachine(player.machine(), pauseControl, WatchedMachine.Mode.RECORDING);
    add(watched);
    List<String> warnings = new ArrayList<>();
    try {
      while (player.step() != null) {}
    } catch (BadRecording damaged) {
      if (player.ticks() == 0) {
        throw damaged;
      }
      warnings.add(damaged.getMessage() + "; the ticks before that are shown");
    }
    if (player.isCutShort()) {
      warnings.add("the recording was not closed; it is shown up to its last whole tick");
    }
    if (watched.history().last() > 0 && watched.history().at(0) == null) {
      warnings.add("the recording is long, and only its last ticks are shown");
    }
    return warnings;
  }

  void add(WatchedMachine watched) {
    if (closed) {
      throw new IllegalStateException("the debugger is closed");
    }
    watched.machine().requireIdle("be attached to the debugger");
    remove(watched.machine());
    WatchedMachine namesake = find(watched.name());
    if (namesake == null) {
      machines.add(watched);
    } else {
      namesake.release();
      watched.takeOverFrom(namesake);
      machines.set(machines.indexOf(namesake), watched);
    }
    watched.watch();
  }

  public void detach(Instance machine) {
    remove(machine);
    if (machines.isEmpty()) {
      // With no machine to show, the page has no way to end a pause.
      pauseControl.play();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A machine is itself and no other.
  private void remove(Instance machine) {
    for (WatchedMachine watched : machines()) {
      if (watched.machine() == machine) {
        watched.release();
        machines.remove(watched);
      }
    }
  }

  public boolean shouldTick() {
    // In this order, so that a param that was changed before a step is in force for that step.
    boolean allowed = pauseControl.take();
    machines.forEach(WatchedMachine::retune);
    return allowed || closed;
  }

  @Override
  public void close() {
    closed = true;
    machines.forEach(WatchedMachine::release);
    machines.clear();
  }

  List<WatchedMachine> machines() {
    return List.copyOf(machines);
  }

  @Nullable WatchedMachine find(String name) {
    return machines.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  PauseControl pauseControl() {
    return pauseControl;
  }
}
