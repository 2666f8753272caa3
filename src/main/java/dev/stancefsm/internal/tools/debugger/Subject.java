package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.diagram.Picture;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One machine in the debugger: where the game's thread and the server's threads meet. */
final class Subject {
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
  private final Pace pace;
  private final Mode mode;
  private final Watcher watcher = new Watcher(this);
  private final History history = new History();
  private final Checker checker = new Checker();
  private final Tuning tuning;
  private final Set<String> breakpoints = ConcurrentHashMap.newKeySet();
  private volatile Executable running;
  private volatile Stop stop = new Stop(0, 0, "");
  private volatile boolean viewed;
  private volatile @Nullable Sandbox sandbox;
  private @Nullable Drawn drawn;

  /** The game's thread alone uses these. */
  private boolean retuning;

  private boolean toldLast;

  Subject(String name, Instance machine, Pace pace, Mode mode) {
    this.name = name;
    this.machine = machine;
    this.pace = pace;
    this.mode = mode;
    this.running = machine.executable();
    this.tuning = new Tuning(machine.executable());
  }

  // For the game's thread.

  Instance machine() {
    return machine;
  }

  /** Keeps what the page had set for the machine that this one replaces. */
  void takeOverFrom(Subject old) {
    breakpoints.addAll(old.breakpoints);
    if (running().origin().hasTextOf(old.running().origin())) {
      tuning.takeOverFrom(old.tuning);
    }
  }

  void watch() {
    watcher.attach(machine);
    watcher.replaced(machine);
  }

  void release() {
    watcher.detach(machine);
  }

  void ticked(List<StateDef> entered) {
    for (StateDef state : entered) {
      if (!breakpoints.isEmpty() && breakpoints.contains(state.path())) {
        if (pace.isObeyed()) {
          pace.pause();
        }
        stop = new Stop(stop.count() + 1, history.last(), state.path());
      }
    }
    // A game that never asks whether to tick is retuned at the end of one. Every other probe must
    // have heard of that end first, so the watcher moves behind them and waits for the next.
    if (!pace.isObeyed() && tuning.isWaiting()) {
      if (toldLast) {
        retune();
      } else {
        watcher.detach(machine);
        watcher.attach(machine);
      }
      toldLast = !toldLast;
    }
  }

  @SuppressWarnings("ReferenceEquality") // Any other executable is another definition.
  void replaced() {
    if (machine.executable() != running) {
      running = machine.executable();
      if (!retuning) {
        tuning.given(machine.executable());
      }
    }
  }

  /** Moves the machine to the definition with the page's params, if one is waiting. */
  void retune() {
    Executable tuned = machine.isBroken() ? null : tuning.take();
    if (tuned != null) {
      retuning = true;
      try {
        migrate(tuned);
      } finally {
        retuning = false;
      }
    }
  }

  void migrate(Executable next) {
    Mapping.apply(Saved.of(machine), next, machine);
  }

  // For the server's threads.

  /** Follows the files and any reload. A game's files are checked once a page shows the machine. */
  void poll() {
    tuning.refresh();
    if (viewed || mode == Mode.SANDBOX) {
      Executable executable = running;
      Origin origin = executable.model().origin();
      boolean onDisk =
          mode == Mode.SANDBOX
              || (mode == Mode.GAME && !DefinitionFile.stamp(origin.file()).isEmpty());
      Sandbox own = sandbox;
      checker.poll(
          new Origin(origin.sources(), Map.of()),
          onDisk,
          executable.catalog(),
          own == null ? loaded -> {} : own::reload);
    }
  }

  /** Notes that a page shows this machine. */
  void viewed() {
    viewed = true;
  }

  synchronized Picture picture() {
    Model definition = running();
    List<String> texts = definition.origin().texts();
    if (drawn == null || !drawn.texts().equals(texts)) {
      drawn = new Drawn(texts, Picture.of(definition));
    }
    return drawn.picture();
  }

  void breakOn(String path, boolean on) throws Refusal {
    if (!on) {
      breakpoints.remove(path);
    } else if (running().states().stream().anyMatch(state -> state.path().equals(path))) {
      breakpoints.add(path);
    } else {
      throw new Refusal("There is no state " + Words.quote(path) + ".");
    }
  }

  Tuning tunable() throws Refusal {
    if (mode == Mode.RECORDING) {
      throw new Refusal("A recording cannot be changed.");
    }
    return tuning;
  }

  void playIn(Sandbox own) {
    sandbox = own;
  }

  Sandbox sandbox() throws Refusal {
    Sandbox own = sandbox;
    if (own == null) {
      throw new Refusal("This machine's inputs do not come from the page.");
    }
    return own;
  }

  Optional<Object> inputs() {
    return Optional.ofNullable(sandbox).map(Sandbox::inputs);
  }

  Object params() {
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

  History history() {
    return history;
  }

  Set<String> breakpoints() {
    return breakpoints;
  }

  Stop stop() {
    return stop;
  }

  List<Problem> problems() {
    return checker.problems();
  }
}
