package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The background half of hot reload: it reads each file again when anything that went into it has
 * changed, and publishes {@link News}. A file is known by its home, which is its absolute path, so
 * that two spellings of it are one file.
 */
public final class Watcher implements Runnable {
  /**
   * All that the watcher knows. Each replaces the last, so a game that does not poll misses
   * nothing.
   *
   * @param versions the last good one of each file, by home
   * @param definitions those of the watched file or folder, by path
   * @param edits goes up when there is a good edit to tell of
   * @param failures goes up when there is a broken one
   */
  public record News(
      Map<String, Version> versions,
      Map<String, Executable> definitions,
      List<Problem> errors,
      int edits,
      int failures) {}

  /**
   * What came of reading a file.
   *
   * @param version the last good one, if there has been any and the file is no library
   * @param opened every file that was asked for, found or not
   */
  private record Reading(@Nullable Version version, List<Problem> errors, Set<String> opened) {}

  private final Path root;
  private final boolean folder;
  private final FileSystem system;
  private final FileWatch files;
  private final Loading loader;
  private final TrackedMachines machines;

  /** The names that have changed since the last news. */
  private final Set<String> changed = new HashSet<>();

  private Map<String, Reading> readings = Map.of();

  private final Map<String, String> homes = new ConcurrentHashMap<>();

  /** The names of the watched file, or of the folder's, by path. */
  private volatile Map<String, String> listed;

  private volatile News news = new News(Map.of(), Map.of(), List.of(), 0, 0);
  private volatile News collected = news;

  /** Reads the files on the caller's thread. The first {@link #news} has their errors. */
  public Watcher(Path path, Loading loader, TrackedMachines machines) {
    this.system = path.getFileSystem();
    this.root = system.getPath(path.toString());
    this.folder = Files.isDirectory(root);
    this.files = new FileWatch(new Disk(system));
    this.loader = loader;
    this.machines = machines;
    files.include(root.toString());
    this.listed =
        folder ? loader.list(root) : Map.of(String.valueOf(root.getFileName()), root.toString());
    publish(readAll(wanted(Set.of()), Set.of()));
    collected = news;
  }

  public boolean isFolder() {
    return folder;
  }

  public News news() {
    return news;
  }

  /** Notes what the game runs, which is what the next versions will follow. */
  public void collected(News taken) {
    collected = taken;
  }

  /** Returns the home of a definition's own file. Any thread may ask. */
  public String home(Executable definition) {
    return home(definition.model().origin().file());
  }

  private String home(String name) {
    String home = homes.get(name);
    if (home == null) {
      home = locate(name);
      homes.put(name, home);
    }
    return home;
  }

  private String locate(String name) {
    try {
      Path path = system.getPath(name);
      Path watched = Files.exists(path) ? null : watchedAs(name);
      return (watched != null ? watched : path).toAbsolutePath().normalize().toString();
    } catch (InvalidPathException notAPath) {
      return name;
    }
  }

  /**
   * A name that is not on disk, as from the class path, means the watched file with that path, or
   * else the only one whose path ends in it.
   */
  private @Nullable Path watchedAs(String name) {
    String tail = name.startsWith("/") ? name.substring(1) : name;
    List<Path> matches = new ArrayList<>();
    for (Map.Entry<String, String> file : listed.entrySet()) {
      Path watched = system.getPath(file.getValue()).toAbsolutePath().normalize();
      if (file.getKey().equals(tail)) {
        return watched;
      } else if (watched.endsWith(tail)) {
        matches.add(watched);
      }
    }
    return matches.size() == 1 ? matches.get(0) : null;
  }

  @Override
  public void run() {
    survive(() -> WarmUp.run(loader));
    try {
      while (true) {
        Thread.sleep(FileWatch.POLL_MILLIS);
        survive(this::look);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void survive(Runnable step) {
    try {
      step.run();
    } catch (Throwable unexpected) {
      report(problemsOf(unexpected, root.toString()));
    }
  }

  private void look() {
    changed.addAll(files.changes());
    if (folder && changed.contains(root.toString())) {
      listed = loader.list(root);
    }
    Set<Executable> running = machines.definitions();
    Map<String, String> wanted = wanted(running);
    boolean due = !changed.isEmpty() || !readings.keySet().containsAll(wanted.keySet());
    if (due && !files.hasChanged()) {
      Map<String, Reading> read = readAll(wanted, running);
      // A file that changed while it was read may have been half written; its rest will be seen.
      if (!files.hasChanged() && !Thread.currentThread().isInterrupted()) {
        publish(read);
      }
    }
  }

  /** Returns the names of the listed files and of the tracked machines' own, by home. */
  private Map<String, String> wanted(Set<Executable> running) {
    Map<String, String> wanted = new LinkedHashMap<>();
    for (String name : listed.values()) {
      wanted.put(home(name), name);
    }
    for (Executable definition : running) {
      String home = home(definition);
      if (!wanted.containsKey(home) && isOnDisk(home)) {
        wanted.put(home, definition.model().origin().file());
      }
    }
    return wanted;
  }

  private boolean isOnDisk(String home) {
    try {
      return Files.isRegularFile(system.getPath(home));
    } catch (InvalidPathException notAPath) {
      return false;
    }
  }

  private Map<String, Reading> readAll(Map<String, String> wanted, Set<Executable> running) {
    Map<String, Reading> read = new LinkedHashMap<>();
    wanted.forEach(
        (home, name) ->
            read.put(home, isStale(home) ? read(home, name, running) : readings.get(home)));
    return read;
  }

  private boolean isStale(String home) {
    Reading old = readings.get(home);
    return old == null || !Collections.disjoint(old.opened(), changed);
  }

  private Reading read(String home, String name, Set<Executable> running) {
    Version last = news.versions().get(home);
    try {
      Executable definition =
          name.equals(root.toString())
              ? loader.read(name, files)
              : loader.readOneOfMany(
                  name, files, listed.containsValue(name) ? null : runningAt(home, running));
      if (definition == null) {
        List<Problem> errors =
            last == null
                ? List.of()
                : List.of(
                    new Source(name, "")
                        .at(0)
                        .problem(
                            Code.MISSING_VALUE,
                            "this file was a machine, and now has no states",
                            "Put its 'states' back. If it is to be a library, restart the game."));
        return new Reading(last, errors, files.takeOpened());
      }
      if (last != null && last.hasTextOf(definition)) {
        return new Reading(last, List.of(), files.takeOpened());
      }
      Version version = new Version(definition, loader);
      version.succeed(collected.versions().get(home));
      for (Executable old : running) {
        if (home(old).equals(home) && !version.hasTextOf(old)) {
          version.moveFrom(old);
        }
      }
      return new Reading(version, List.of(), files.takeOpened());
    } catch (Throwable thrown) {
      return new Reading(last, problemsOf(thrown, name), files.takeOpened());
    }
  }

  /** A file that is not listed may need names that only its own machines' registry has. */
  private @Nullable Executable runningAt(String home, Set<Executable> running) {
    return running.stream().filter(each -> home(each).equals(home)).findFirst().orElse(null);
  }

  private void publish(Map<String, Reading> read) {
    Map<String, Version> versions = new LinkedHashMap<>();
    Set<Problem> errors = new LinkedHashSet<>();
    boolean edited = false;
    boolean failed = false;
    for (Map.Entry<String, Reading> file : read.entrySet()) {
      Reading reading = file.getValue();
      if (reading.version() != null) {
        versions.put(file.getKey(), reading.version());
      }
      errors.addAll(reading.errors());
      if (isStale(file.getKey())) {
        // The first reading of a tracked machine's own file is no edit.
        edited |= reading.errors().isEmpty() && readings.containsKey(file.getKey());
        failed |= !reading.errors().isEmpty();
      }
    }
    Map<String, Executable> definitions = new LinkedHashMap<>();
    for (Map.Entry<String, String> file : listed.entrySet()) {
      Version version = versions.get(home(file.getValue()));
      if (version != null) {
        definitions.put(file.getKey(), version.definition());
      }
    }
    edited |= !definitions.equals(news.definitions());
    if (errors.isEmpty()) {
      failed = errors.addAll(loader.paramsThatNoneHas(definitions.values()));
    }
    readings = read;
    changed.clear();
    news =
        new News(
            versions,
            Collections.unmodifiableMap(definitions),
            List.copyOf(errors),
            news.edits() + (edited ? 1 : 0),
            news.failures() + (failed ? 1 : 0));
  }

  /** Adds problems to the news until the next save. Those that come at every look are told once. */
  private void report(List<Problem> problems) {
    Set<Problem> errors = new LinkedHashSet<>(news.errors());
    if (errors.addAll(problems)) {
      news =
          new News(
              news.versions(),
              news.definitions(),
              List.copyOf(errors),
              news.edits(),
              news.failures() + 1);
    }
  }

  private List<Problem> problemsOf(Throwable thrown, String file) {
    List<Problem> problems = loader.problemsOf(thrown);
    return !problems.isEmpty()
        ? problems
        : List.of(
            new Source(file, "")
                .at(0)
                .problem(
                    Code.UNREADABLE_FILE,
                    "reading this failed with " + Words.plain(thrown.toString()),
                    "Save it again; it is still watched."));
  }
}
