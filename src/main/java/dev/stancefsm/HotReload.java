package dev.stancefsm;

import dev.stancefsm.internal.load.Disk;
import dev.stancefsm.internal.runtime.Facades;
import dev.stancefsm.internal.watch.FileWatch;
import dev.stancefsm.problem.Problem;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps running machines in step with a file that a designer is editing, and with the files that it
 * extends. A background thread watches and loads; nothing changes until the game calls {@link
 * #poll}. Use it on the thread that ticks its machines.
 *
 * @param <C> the context of the machines
 */
public final class HotReload<C> implements AutoCloseable {
  /**
   * What came of one save of the files.
   *
   * @param applied false if the edit was broken, so that the last good definition stays
   * @param problems the edit's errors and warnings
   * @param losses what the machines could not keep, each said once
   */
  public record Result(boolean applied, List<Problem> problems, List<Loss> losses) {
    /** Returns text for a log: whether it was applied, and each problem and loss. */
    @Override
    public String toString() {
      StringBuilder text = new StringBuilder(applied ? "reloaded" : "not reloaded");
      for (List<?> notes : List.of(problems, losses)) {
        for (Object note : notes) {
          text.append('\n').append(note);
        }
      }
      return text.toString();
    }
  }

  private record Edit<C>(@Nullable Definition<C> definition, List<Problem> problems) {}

  /** The watcher's newest news, which is all that the two threads share. */
  private final AtomicReference<@Nullable Edit<C>> pending = new AtomicReference<>();

  private final Thread watcher;
  private final List<WeakReference<StateMachine<C>>> machines = new ArrayList<>();
  private int sweepAt = 64;
  private Definition<C> definition;
  private List<Problem> errors = List.of();

  /** Machines that have yet to move to the definition, since game code had broken their tick. */
  private final List<WeakReference<StateMachine<C>>> behind = new ArrayList<>();

  HotReload(Path file, Loader<C> loader) {
    FileWatch files = new FileWatch(new Disk(file.getFileSystem()));
    this.definition = loader.read(file.toString(), files);
    this.watcher = new Thread(() -> watch(file.toString(), loader, files), "stance-hot-reload");
    watcher.setDaemon(true);
    watcher.start();
  }

  /**
   * Loads a file and starts to watch it. {@link Loader#watch} does the same with options.
   *
   * @throws DefinitionException if the file is wrong to begin with
   */
  public static <C> HotReload<C> watch(Path file, Registry<? super C> registry) {
    return Definition.<C>loader(registry).watch(file);
  }

  /** Returns the last good definition that {@link #poll} has applied. */
  public Definition<C> definition() {
    return definition;
  }

  /** Returns the problems of the last edit if it was broken, or else nothing. */
  public List<Problem> problems() {
    return errors;
  }

  /** Starts a machine of the current definition, and {@linkplain #track tracks} it. */
  public StateMachine<C> start(C context) {
    return track(definition.start(context));
  }

  /**
   * Migrates a machine at each reload from now on. Tracking does not keep it from being collected.
   */
  public StateMachine<C> track(StateMachine<C> machine) {
    if (machines.size() >= sweepAt) {
      machines.removeIf(reference -> reference.get() == null);
      sweepAt = 64 + 2 * machines.size();
    }
    machines.add(new WeakReference<>(machine));
    return machine;
  }

  /**
   * Applies the newest edit, if there is one, by {@linkplain StateMachine#migrate migrating} each
   * tracked machine. Call it once a frame, between ticks. With no edit it allocates nothing.
   *
   * @throws MachineException if game code throws as a machine enters a new state; the others move
   *     at the next call
   */
  public Optional<Result> poll() {
    Edit<C> edit = pending.get() == null ? null : pending.getAndSet(null);
    if (edit == null) {
      if (!behind.isEmpty()) {
        catchUp();
      }
      return Optional.empty();
    }
    if (edit.definition() != null) {
      definition = edit.definition();
      behind.clear();
      behind.addAll(machines);
    }
    boolean good = edit.problems().stream().noneMatch(Problem::isError);
    errors = good ? List.of() : edit.problems();
    return Optional.of(new Result(good, edit.problems(), catchUp()));
  }

  /** Stops watching. The machines play on as they are. */
  @Override
  public void close() {
    watcher.interrupt();
  }

  private List<Loss> catchUp() {
    Set<Loss> losses = new LinkedHashSet<>();
    try {
      for (WeakReference<StateMachine<C>> reference : behind) {
        StateMachine<C> machine = reference.get();
        if (machine != null
            && machine.definition() != definition
            && !Facades.open(machine).isBroken()) {
          losses.addAll(machine.migrate(definition));
        }
      }
    } finally {
      behind.removeIf(this::isCurrent);
    }
    return List.copyOf(losses);
  }

  private boolean isCurrent(WeakReference<StateMachine<C>> reference) {
    StateMachine<C> machine = reference.get();
    return machine == null || machine.definition() == definition;
  }

  private void watch(String file, Loader<C> loader, FileWatch files) {
    try {
      while (true) {
        files.awaitChange();
        Edit<C> edit = read(file, loader, files);
        // A file that changed while it was read may have been half written; its rest will be seen.
        if (!files.hasChanged() && !Thread.currentThread().isInterrupted()) {
          // A good edit that the game has yet to collect outlives a broken one after it.
          pending.updateAndGet(
              old ->
                  old == null || edit.definition() != null
                      ? edit
                      : new Edit<>(old.definition(), edit.problems()));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static <C> Edit<C> read(String file, Loader<C> loader, FileWatch files) {
    try {
      Definition<C> edited = loader.read(file, files);
      return new Edit<>(edited, edited.warnings());
    } catch (DefinitionException broken) {
      return new Edit<>(null, broken.problems());
    }
  }
}
