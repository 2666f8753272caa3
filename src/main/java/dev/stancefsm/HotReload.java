package dev.stancefsm;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.run.watch.FileWatch;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  /**
   * What the watcher has read.
   *
   * @param definition null if the edit is broken
   * @param then a broken edit that came after a good one, before the game had collected that
   */
  private record Edit<C>(
      @Nullable Definition<C> definition, List<Problem> problems, @Nullable Edit<C> then) {}

  /** The watcher's newest news, which is all that the two threads share. */
  private final AtomicReference<@Nullable Edit<C>> pending = new AtomicReference<>();

  private final Thread watcher;
  private final Followers<C> machines;
  private List<Problem> errors = List.of();
  private boolean closed;

  /** The warnings of an edit that has been applied, until the game has been told of it. */
  private @Nullable List<Problem> untold;

  HotReload(Path file, Loader<C> loader) {
    FileWatch files = new FileWatch(new Disk(file.getFileSystem()));
    this.machines = new Followers<>(loader.read(file.toString(), files));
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
    return machines.definition();
  }

  /** Returns the problems of the last edit if it was broken, or else nothing. */
  public List<Problem> problems() {
    return errors;
  }

  /** Starts a machine of the current definition, and {@linkplain #track tracks} it. */
  public StateMachine<C> start(C context) {
    return track(definition().start(context));
  }

  /**
   * Migrates a machine at each reload from now on, and at the next poll if it has missed one. It
   * keeps the params that {@link Definition#withParams} gave it. Tracking does not keep it from
   * being collected.
   */
  public StateMachine<C> track(StateMachine<C> machine) {
    machines.add(machine);
    return machine;
  }

  /** Leaves a machine on the definition that it has now. */
  public void untrack(StateMachine<C> machine) {
    machines.remove(machine);
  }

  /**
   * Applies the newest edit, if there is one, by {@linkplain StateMachine#migrate migrating} each
   * tracked machine. Call it once a frame, between ticks. With no edit it allocates nothing.
   *
   * <p>A {@linkplain StateMachine#isBroken broken} machine moves once it has been restored or
   * reset. Every poll that moves a machine has a result that is {@code applied}.
   *
   * @throws MachineException if game code throws as a machine enters a new state; the next call
   *     moves the others, and has the result
   */
  public Optional<Result> poll() {
    if (closed) {
      return Optional.empty();
    }
    Edit<C> edit = untold != null || pending.get() == null ? null : pending.getAndSet(null);
    if (edit != null && edit.definition() == null) {
      errors = edit.problems();
      return Optional.of(new Result(false, errors, List.of()));
    } else if (edit != null && edit.definition() != null) {
      pending.compareAndSet(null, edit.then());
      errors = List.of();
      untold = edit.problems();
      machines.lead(edit.definition());
    }
    List<Loss> losses = machines.catchUp();
    List<Problem> warnings = untold;
    untold = null;
    return losses == null && warnings == null
        ? Optional.empty()
        : Optional.of(
            new Result(
                true,
                warnings == null ? List.of() : warnings,
                losses == null ? List.of() : losses));
  }

  /** Stops watching. The machines play on as they are. */
  @Override
  public void close() {
    closed = true;
    watcher.interrupt();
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
                  old == null || old.definition() == null || edit.definition() != null
                      ? edit
                      : new Edit<>(old.definition(), old.problems(), edit));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static <C> Edit<C> read(String file, Loader<C> loader, FileWatch files) {
    try {
      Definition<C> edited = loader.read(file, files);
      return new Edit<>(edited, edited.warnings(), null);
    } catch (DefinitionException broken) {
      return new Edit<>(null, broken.problems(), null);
    }
  }
}
