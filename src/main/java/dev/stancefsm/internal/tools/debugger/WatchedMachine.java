package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One name in the debugger, where the game's thread and the server's threads meet. It outlasts the
 * machines that are attached to it, and holds nothing of the game once the last has gone.
 */
final class WatchedMachine {
  private static final int KEPT_TICKS = 7200;
  private static final int KEPT_OF_A_RECORDING = 36_000;

  enum Mode {
    GAME,
    SANDBOX,
    RECORDING
  }

  /** The latest time that a chosen state was entered, and how many times one has been. */
  record Stop(long count, long index, String state) {}

  /** What the machine runs, against which of the game's names, and where in it the machine is. */
  private record Running(Model model, @Nullable Catalog game, List<StateDef> active) {}

  private final String name;
  private final PauseControl pause;
  private final Mode mode;
  private final KeptTicks history;
  private final ProblemWatch problems = new ProblemWatch();
  private final Set<String> breakpoints = ConcurrentHashMap.newKeySet();
  private final AtomicInteger viewers = new AtomicInteger();
  private volatile @Nullable Attachment attachment;
  private volatile Running running;
  private volatile Stop stop = new Stop(0, 0, "");
  private volatile boolean viewed;
  private volatile @Nullable Sandbox sandbox;

  /** What the page had set for the last machine of this name. Only the game's thread uses it. */
  private Tuning.@Nullable Memo tuned;

  WatchedMachine(String name, Model model, PauseControl pause, Mode mode) {
    this.name = name;
    this.pause = pause;
    this.mode = mode;
    this.running = new Running(model, null, List.of());
    this.history = new KeptTicks(mode == Mode.RECORDING ? KEPT_OF_A_RECORDING : KEPT_TICKS);
  }

  // For the game's thread.

  /** Watches a machine in place of any other, with the params that the page had set for that. */
  void attach(Instance machine) {
    letGo();
    Attachment next = new Attachment(this, machine, pause);
    if (tuned != null) {
      next.tuning().resume(tuned);
      history.mark("respawned");
    }
    next.hold();
    attachment = next;
  }

  void release() {
    letGo();
    attachment = null;
  }

  private void letGo() {
    Attachment old = attachment;
    if (old != null) {
      old.release();
      tuned = old.tuning().memo();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A machine is itself and no other.
  boolean holds(Instance machine) {
    Attachment held = attachment;
    return held != null && held.machine() == machine;
  }

  void retune() {
    Attachment held = attachment;
    if (held != null) {
      held.retune();
    }
  }

  void runs(Executable executable, List<StateDef> active) {
    running = new Running(executable.model(), executable.game(), active);
  }

  /** Notes that the newest tick entered a state with a breakpoint. */
  void stopAt(String state) {
    pause.hit(name, state);
    stop = new Stop(stop.count() + 1, history.last(), state);
  }

  // For the server's threads.

  /** Follows the files and any reload. A game's files are checked once a page shows the machine. */
  void poll() {
    Attachment held = attachment;
    if (held != null) {
      held.tuning().refresh();
    }
    if (viewed || mode == Mode.SANDBOX) {
      Running now = running;
      Origin origin = now.model().origin();
      boolean onDisk =
          mode == Mode.SANDBOX || (mode == Mode.GAME && DefinitionFile.exists(origin.file()));
      Sandbox own = sandbox;
      problems.poll(origin, onDisk, now.game(), own == null ? loaded -> {} : own::reload);
    }
  }

  /** Notes that a page has begun or ceased to show this machine. */
  void viewed(boolean begun) {
    viewed = true;
    viewers.addAndGet(begun ? 1 : -1);
  }

  boolean isShown() {
    return viewers.get() > 0;
  }

  boolean isGone() {
    return attachment == null;
  }

  void breakOn(String path, boolean on) throws Declined {
    if (!on) {
      breakpoints.remove(path);
    } else if (running().states().stream().anyMatch(state -> state.path().equals(path))) {
      breakpoints.add(path);
    } else {
      throw new Declined("There is no state " + Words.quote(path) + ".");
    }
  }

  Tuning tuning() throws Declined {
    Attachment held = attachment;
    if (mode == Mode.RECORDING) {
      throw new Declined("A recording cannot be changed.");
    } else if (held == null) {
      throw new Declined(
          Words.quote(name) + " has been removed from the game, so nothing was changed.");
    }
    return held.tuning();
  }

  void playIn(Sandbox own) {
    sandbox = own;
  }

  Sandbox sandbox() throws Declined {
    Sandbox own = sandbox;
    if (own == null) {
      throw new Declined("This machine's inputs do not come from the page.");
    }
    return own;
  }

  Optional<Sandbox> ownSandbox() {
    return Optional.ofNullable(sandbox);
  }

  Map<String, Object> params() {
    Attachment held = attachment;
    return Map.of(
        "params",
        held == null ? List.of() : held.tuning().params(),
        "fixed",
        held == null || mode == Mode.RECORDING);
  }

  /** Names the active childless states. */
  String state() {
    Running now = running;
    return now.active().stream()
        .filter(StateDef::isLeaf)
        .map(now.model().index()::shortName)
        .collect(Collectors.joining(", "));
  }

  String name() {
    return name;
  }

  Mode mode() {
    return mode;
  }

  Model running() {
    return running.model();
  }

  KeptTicks history() {
    return history;
  }

  Set<String> breakpoints() {
    return breakpoints;
  }

  Stop stop() {
    return stop;
  }

  List<Problem> problems() {
    return problems.problems();
  }
}
