package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.BadRecording;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The machines that one debugger shows. Its public methods are for the game's thread. */
public final class Session implements AutoCloseable {
  private static final long DEFAULT_BUDGET = 64_000_000;

  /** What a name is charged apart from its ticks: its encoder's tables, and its params' maps. */
  private static final int BYTES_A_NAME = 16_000;

  /**
   * How many machines that have been let go can still be read; and as many that a page has shown.
   */
  private static final int MAX_GONE = 32;

  /** Also those that have gone. */
  private final List<WatchedMachine> machines = new CopyOnWriteArrayList<>();

  private final Deque<WatchedMachine> gone = new ArrayDeque<>();
  private final PauseControl pauseControl = new PauseControl();
  private final Replayer replayer = new Replayer();
  private long budget = DEFAULT_BUDGET;
  private volatile List<String> warnings = List.of();
  private volatile boolean closed;

  public void attach(String name, StateMachine<?> machine) {
    attach(name, Instance.of(machine), WatchedMachine.Mode.GAME);
  }

  /** Several sandboxes may each do this on a thread of their own. */
  synchronized WatchedMachine attach(String name, Instance machine, WatchedMachine.Mode mode) {
    if (closed) {
      throw new IllegalStateException("the debugger is closed");
    }
    machine.requireIdle("be attached to the debugger");
    WatchedMachine known = find(name);
    if (known != null && known.holds(machine)) {
      return known;
    }
    if (known != null && gone.remove(known)) {
      // It goes to the end of the list, and is never missing from it meanwhile.
      machines.add(known);
      machines.remove(known);
    }
    release(machine);
    WatchedMachine watched =
        known != null ? known : new WatchedMachine(name, machine.model(), pauseControl, mode);
    watched.attach(machine);
    if (known == null) {
      machines.add(watched);
      budget(budget);
    }
    return watched;
  }

  /** Plays a recording through to show its ticks, and returns warnings about what is not shown. */
  public List<String> openRecording(Player player) throws IOException {
    KeptTicks history =
        attach(player.machine().model().name(), player.machine(), WatchedMachine.Mode.RECORDING)
            .history();
    List<String> found = new ArrayList<>();
    try {
      while (player.step() != null) {}
    } catch (BadRecording damaged) {
      if (player.ticks() == 0) {
        throw damaged;
      }
      found.add(damaged.getMessage() + "; the ticks before that are shown");
    }
    if (player.isCutShort()) {
      found.add("the recording was not closed; it is shown up to its last whole tick");
    }
    if (history.first() > 0) {
      found.add("the recording is long, and only its last ticks are shown");
    }
    warnings = List.copyOf(found);
    return warnings;
  }

  /** Shares so many bytes equally among all the names. */
  public void budget(long bytes) {
    budget = bytes;
    machines.forEach(each -> each.history().limit(bytes / machines.size() - BYTES_A_NAME));
  }

  /** Returns how much of the budget is in use. */
  public long bytes() {
    return machines.stream().mapToLong(each -> BYTES_A_NAME + each.history().bytes()).sum();
  }

  public void detach(Instance machine) {
    release(machine);
    if (machines.size() == gone.size()) {
      // With no machine to show, the page has no way to end a pause.
      pauseControl.play();
    }
  }

  private void release(Instance machine) {
    for (WatchedMachine watched : machines) {
      if (watched.holds(machine)) {
        watched.release();
        gone.add(watched);
      }
    }
    for (boolean shown : List.of(false, true)) {
      List<WatchedMachine> alike =
          gone.stream().filter(each -> each.wasEverShown() == shown && !each.isShown()).toList();
      for (WatchedMachine oldest : alike.subList(0, Math.max(0, alike.size() - MAX_GONE))) {
        gone.remove(oldest);
        machines.remove(oldest);
        budget(budget);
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
    gone.clear();
  }

  /** Follows the machines' files, and lets a game play on that no page is left to release. */
  void poll() {
    machines.forEach(WatchedMachine::poll);
    if (machines.stream().allMatch(each -> each.mode() == WatchedMachine.Mode.GAME)) {
      pauseControl.playIfAbandoned(System.nanoTime());
    }
  }

  /** Returns those that are attached. */
  List<WatchedMachine> machines() {
    return machines.stream().filter(each -> !each.isGone()).toList();
  }

  /** Returns those too that have gone, while their ticks are kept. */
  List<WatchedMachine> all() {
    return List.copyOf(machines);
  }

  /** Also finds one that has gone, while its ticks are kept. */
  @Nullable WatchedMachine find(String name) {
    return machines.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  PauseControl pauseControl() {
    return pauseControl;
  }

  Replayer replayer() {
    return replayer;
  }

  List<String> warnings() {
    return warnings;
  }
}
