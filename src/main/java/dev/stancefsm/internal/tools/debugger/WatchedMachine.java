package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.Instances;
import dev.stancefsm.internal.tools.diagram.Picture;
import dev.stancefsm.internal.tools.trace.TickRecord;
import dev.stancefsm.internal.tools.trace.Tracer;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One machine in the debugger: where the game's thread and the server's threads meet. */
final class WatchedMachine {
  private static final int KEPT_SECONDS = 60;
  private static final int LEAST_KEPT_TICKS = 7200;
  private static final int LEAST_KEPT_OF_A_RECORDING = 36_000;

  enum Mode {
    GAME,
    SANDBOX,
    RECORDING
  }

  /** The latest time that a chosen state was entered, and how many times one has been. */
  record Stop(long count, long index, String state) {}

  private record Drawn(List<String> texts, Picture picture) {}

  private final String name;
  private final Instance machine;
  private final Supplier<Tuning.Given> definition;
  private final PauseControl pause;
  private final Mode mode;
  private final Watcher watcher = new Watcher();
  private final KeptTicks history = new KeptTicks();
  private final ProblemWatch problems = new ProblemWatch();
  private final OwnParams ownParams;
  private final Tuning tuning;
  private final Set<String> breakpoints = ConcurrentHashMap.newKeySet();
  private volatile Executable running;
  private volatile Stop stop = new Stop(0, 0, "");
  private volatile boolean viewed;
  private volatile @Nullable Sandbox sandbox;
  private @Nullable Drawn drawn;

  /** Tells the debugger's own migrations from the game's. Only the game's thread uses it. */
  private boolean retuning;

  /** Watches a game's machine. */
  WatchedMachine(String name, StateMachine<?> machine, PauseControl pause) {
    this(name, Instances.of(machine), () -> Tuning.Given.ofGame(machine), pause, Mode.GAME);
  }

  /** Watches a machine that has no game. */
  WatchedMachine(Instance machine, PauseControl pause, Mode mode) {
    this(machine.model().name(), machine, () -> Tuning.Given.withoutGame(machine), pause, mode);
  }

  private WatchedMachine(
      String name,
      Instance machine,
      Supplier<Tuning.Given> definition,
      PauseControl pause,
      Mode mode) {
    this.name = name;
    this.machine = machine;
    this.definition = definition;
    this.pause = pause;
    this.mode = mode;
    this.running = machine.executable();
    this.ownParams = new OwnParams(machine);
    this.tuning = new Tuning(definition.get(), ownParams);
  }

  // For the game's thread.

  Instance machine() {
    return machine;
  }

  /** Keeps what the page had set for the machine that this one replaces. */
  void takeOverFrom(WatchedMachine old) {
    breakpoints.addAll(old.breakpoints);
    if (running().origin().hasTextOf(old.running().origin())) {
      tuning.takeOverFrom(old.tuning, definition.get());
    }
  }

  void watch() {
    machine.attach(watcher);
    watcher.replaced(machine);
  }

  void release() {
    machine.detach(watcher);
  }

  /** Gives the machine whatever the page has changed since the last call. */
  void retune() {
    if (machine.isBroken()) {
      return;
    }
    ownParams.applyIfDue();
    Runnable move = tuning.take();
    if (move != null) {
      retuning = true;
      try {
        move.run();
      } finally {
        retuning = false;
      }
    }
  }

  /** Keeps each tick, stops at breakpoints, and follows restores and reloads. */
  private final class Watcher extends Tracer {
    Watcher() {
      super(Depth.EVALUATION);
    }

    @Override
    protected void ticked(TickRecord tick) {
      keep(tick);
      if (breakpoints.isEmpty() || tick.failure() != null) {
        return;
      }
      for (StateDef state : tick.entered()) {
        if (breakpoints.contains(state.path())) {
          if (pause.isObeyed()) {
            pause.pause();
          }
          stop = new Stop(stop.count() + 1, history.last(), state.path());
        }
      }
    }

    /** A game that asks whether to tick is retuned when it asks; any other, here. */
    @Override
    public void betweenTicks(Instance instance) {
      if (!pause.isObeyed()) {
        retune();
      }
    }

    /**
     * After a rollback or an edit, this tick's record stays if the machine still agrees with it.
     */
    @Override
    @SuppressWarnings("ReferenceEquality") // Any other executable is another definition.
    public void replaced(Instance instance) {
      super.replaced(instance);
      TickRecord now = Tracer.standing(instance);
      if (instance.isStarted()
          && !history.rollBack(now.tick(), seen -> paths(seen).equals(paths(now)))) {
        keep(now);
      }
      if (instance.executable() != running) {
        running = instance.executable();
        if (!retuning) {
          tuning.given(definition.get());
        }
      }
      ownParams.apply();
    }

    @Override
    public void retuned(Instance instance, Cell param) {
      super.retuned(instance, param);
      ownParams.retuned(param);
    }

    private static List<String> paths(TickRecord tick) {
      return tick.active().stream().map(StateDef::path).toList();
    }

    private void keep(TickRecord tick) {
      int wanted = Math.max(LEAST_KEPT_TICKS, KEPT_SECONDS * tick.machine().tickRate()) + 1;
      history.add(tick, Math.max(wanted, mode == Mode.RECORDING ? LEAST_KEPT_OF_A_RECORDING : 0));
    }
  }

  // For the server's threads.

  /** Follows the files and any reload. A game's files are checked once a page shows the machine. */
  void poll() {
    tuning.refresh();
    if (viewed || mode == Mode.SANDBOX) {
      Executable executable = running;
      Origin origin = executable.model().origin();
      boolean onDisk =
          mode == Mode.SANDBOX || (mode == Mode.GAME && DefinitionFile.exists(origin.file()));
      Sandbox own = sandbox;
      problems.poll(origin, onDisk, executable.game(), own == null ? loaded -> {} : own::reload);
    }
  }

  /** Notes that a page shows this machine. */
  void viewed() {
    viewed = true;
  }

  synchronized Picture picture() {
    Model model = running();
    List<String> texts = model.origin().texts();
    if (drawn == null || !drawn.texts().equals(texts)) {
      drawn = new Drawn(texts, Picture.of(model));
    }
    return drawn.picture();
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
    if (mode == Mode.RECORDING) {
      throw new Declined("A recording cannot be changed.");
    }
    return tuning;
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

  Optional<Map<String, Object>> inputs() {
    return Optional.ofNullable(sandbox).map(Sandbox::inputs);
  }

  Map<String, Object> params() {
    return Map.of("params", tuning.params(), "fixed", mode == Mode.RECORDING);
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
