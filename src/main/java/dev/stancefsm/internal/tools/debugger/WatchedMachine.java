package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

  /** The latest tick that a breakpoint stopped at, and how many times one has. */
  record Stop(long count, long index, String why) {}

  /** What the machine runs, against which of the game's names, and where in it the machine is. */
  private record Running(
      Model model, @Nullable Catalog game, List<StateDef> active, boolean isBroken) {}

  private record Timed(Model model, Durations durations) {}

  private final String name;
  private final PauseControl pause;
  private final Mode mode;
  private final KeptTicks history;
  private final ProblemWatch problems = new ProblemWatch();
  private volatile Breakpoints breakpoints = Breakpoints.NONE;
  private volatile boolean replaying;
  private volatile @Nullable Timed timed;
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
    this.running = new Running(model, null, List.of(), false);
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

  void runs(Executable executable, List<StateDef> active, boolean isBroken) {
    running = new Running(executable.model(), executable.game(), active, isBroken);
  }

  /** Notes that the newest tick has met a breakpoint. */
  void stopAt(String why) {
    if (!replaying) {
      pause.hit(name, why);
      stop = new Stop(stop.count() + 1, history.last(), why);
    }
  }

  /** Plays old inputs again, which no breakpoint stops. */
  void replaying(Runnable play) {
    replaying = true;
    try {
      play.run();
    } finally {
      replaying = false;
    }
  }

  // For the server's threads.

  /** Follows the files and any reload. A game's files are checked once a page shows the machine. */
  void poll() {
    Attachment held = attachment;
    if (held != null) {
      held.tuning().refresh();
    }
    if (viewed && mode != Mode.SANDBOX) {
      Running now = running;
      Origin origin = now.model().origin();
      problems.poll(origin, mode == Mode.GAME && DefinitionFile.exists(origin.file()), now.game());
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

  boolean wasEverShown() {
    return viewed;
  }

  boolean isGone() {
    return attachment == null;
  }

  synchronized void breakOn(String text, boolean isCondition, boolean on) throws Declined {
    breakpoints =
        isCondition
            ? breakpoints.withCondition(text, on, running())
            : breakpoints.withState(text, on, running());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  Durations durations() {
    Timed known = timed;
    Model model = running();
    known =
        known != null && known.model() == model ? known : new Timed(model, new Durations(model));
    timed = known;
    return known.durations();
  }

  /** Returns what to lock while reading ticks, since a sandbox replaces them all at a change. */
  Object lock() {
    return Objects.requireNonNullElse(sandbox, problems);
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
        held == null ? List.of() : held.tuning().params(durations()),
        "fixed",
        held == null || mode == Mode.RECORDING);
  }

  /** Names the active childless states, unless a tick was cut short. */
  String state() {
    Running now = running;
    if (now.isBroken()) {
      return "its game code threw";
    }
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

  Breakpoints breakpoints() {
    return breakpoints;
  }

  Stop stop() {
    return stop;
  }

  List<Finding> problems() {
    return problems.problems();
  }
}
