package dev.stancefsm;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.reload.TrackedMachines;
import dev.stancefsm.internal.run.reload.Version;
import dev.stancefsm.internal.run.reload.Watcher;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps running machines in step with a file or a folder that a designer is editing, and with every
 * file that those use. A background thread watches and loads; nothing changes until the game calls
 * {@link #poll}. Use it on the thread that ticks its machines.
 *
 * @param <C> the context of the machines
 */
public final class HotReload<C> implements AutoCloseable {
  /**
   * What came of one save of the files.
   *
   * @param applied false if the edit was broken, so that the last good definition stays
   * @param problems the edit's errors and warnings
   * @param losses what the machines could not keep, and each file, override or name that the game
   *     uses which the edit has cut loose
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

  private final TrackedMachines machines = new TrackedMachines(this::move);
  private final Reloading<C> loading;
  private final Watcher watcher;
  private final Thread thread;
  private Watcher.News known;
  private Map<String, Definition<C>> definitions = Map.of();
  private int failuresTold;
  private boolean closed;

  /** The warnings of an edit that has been applied, until the game has been told of it. */
  private @Nullable List<Problem> untold;

  private final Set<Loss> untoldLosses = new LinkedHashSet<>();

  HotReload(Path path, Loader<C> loader) {
    this.loading = new Reloading<>(loader);
    this.watcher = new Watcher(path, loading, machines);
    this.known = watcher.news();
    if (!known.errors().isEmpty()) {
      throw new DefinitionException(known.errors());
    }
    listDefinitions();
    this.thread = new Thread(watcher, "stance-hot-reload");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Loads a file, or a folder as {@link Loader#loadAll(Path)} does, and starts to watch it. {@link
   * Loader#watch} does the same with options.
   *
   * @throws DefinitionException if a file is wrong to begin with
   */
  public static <C> HotReload<C> watch(Path file, Registry<? super C> registry) {
    return Definition.<C>loader(registry).watch(file);
  }

  /**
   * Returns the watched file's last good definition that {@link #poll} has applied.
   *
   * @throws IllegalStateException if a folder is watched
   */
  public Definition<C> definition() {
    if (watcher.isFolder()) {
      throw new IllegalStateException("a folder is watched; name a file with definition(path)");
    }
    return definitions.values().iterator().next();
  }

  /**
   * Returns one of the {@link #definitions}.
   *
   * @throws IllegalArgumentException if none has that path
   */
  public Definition<C> definition(String path) {
    Definition<C> definition = definitions().get(path);
    if (definition == null) {
      throw new IllegalArgumentException(
          "no watched definition has the path "
              + Words.quote(path)
              + "; there are "
              + definitions().keySet());
    }
    return definition;
  }

  /**
   * Returns the last good definitions that {@link #poll} has applied, by their paths within the
   * watched folder, such as {@code enemies/bat.yaml}. A lone file goes by its name.
   */
  public Map<String, Definition<C>> definitions() {
    return definitions;
  }

  private void listDefinitions() {
    Map<String, Definition<C>> all = new LinkedHashMap<>();
    known.definitions().forEach((path, each) -> all.put(path, loading.definition(each)));
    definitions = Collections.unmodifiableMap(all);
  }

  /**
   * Returns the problems of each file whose last edit was broken, and any of the watcher itself.
   */
  public List<Problem> problems() {
    return known.errors();
  }

  /** Starts a machine of the current {@link #definition()}, and {@linkplain #track tracks} it. */
  public StateMachine<C> start(C context) {
    return start(context, 0);
  }

  /** Starts and tracks a machine that has its own seed. */
  public StateMachine<C> start(C context, long seed) {
    return track(definition().start(context, seed));
  }

  /**
   * Migrates a machine at each reload of its own file from now on, and at the next poll if it has
   * missed one. That file is watched too, if it was not. The machine keeps the params that it has
   * at the time, from {@link Definition#withParams} or {@link StateMachine#setParam(String,
   * double)}. Tracking does not keep it from being collected, and tracking again changes nothing.
   */
  public StateMachine<C> track(StateMachine<C> machine) {
    if (!closed) {
      machines.add(machine, versionAfter(machine.executable()) == null);
    }
    return machine;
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
  @SuppressWarnings("ReferenceEquality") // Comparing two pieces of news by value would allocate.
  public Optional<Result> poll() {
    if (closed) {
      return Optional.empty();
    }
    if (untold == null && watcher.news() != known) {
      collect(watcher.news());
    }
    List<Mapping.Lost> lost = machines.catchUp();
    List<Loss> losses = lost == null ? null : Loss.of(lost);
    List<Problem> warnings = untold;
    untold = null;
    if (losses != null || warnings != null) {
      List<Loss> all = new ArrayList<>(losses == null ? List.of() : losses);
      for (Loss loss : untoldLosses) {
        if (losses == null
            || losses.stream()
                .noneMatch(told -> told.kind() == loss.kind() && told.name().equals(loss.name()))) {
          all.add(loss);
        }
      }
      untoldLosses.clear();
      return Optional.of(
          new Result(true, warnings == null ? List.of() : warnings, List.copyOf(all)));
    }
    boolean failed = failuresTold != known.failures() && !problems().isEmpty();
    failuresTold = known.failures();
    return failed ? Optional.of(new Result(false, problems(), List.of())) : Optional.empty();
  }

  /** Stops watching. The machines play on as they are. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }

  private void collect(Watcher.News news) {
    Set<Problem> warnings = new LinkedHashSet<>();
    for (Map.Entry<String, Version> file : news.versions().entrySet()) {
      Version old = known.versions().get(file.getKey());
      if (file.getValue() != old) {
        file.getValue().succeed(old);
        warnings.addAll(loading.definition(file.getValue().definition()).warnings());
        untoldLosses.addAll(Loss.of(file.getValue().losses()));
      }
    }
    for (String path : known.definitions().keySet()) {
      if (!news.definitions().containsKey(path)) {
        untoldLosses.add(
            new Loss(
                Loss.Kind.MACHINE,
                path,
                "the file " + Words.quote(path) + " is gone; its machines play on as they are"));
      }
    }
    untold = news.edits() == known.edits() ? null : List.copyOf(warnings);
    known = news;
    listDefinitions();
    watcher.collected(news);
    machines.fallBehind();
  }

  private Version.@Nullable Move move(Executable from) {
    Version version = versionAfter(from);
    return version == null ? null : version.moveFrom(from);
  }

  /** Returns the version of a definition's file, unless it has the same text or there is none. */
  private @Nullable Version versionAfter(Executable definition) {
    Version version = known.versions().get(watcher.home(definition));
    return version == null || version.hasTextOf(definition) ? null : version;
  }
}
