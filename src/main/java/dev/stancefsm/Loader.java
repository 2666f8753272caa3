package dev.stancefsm;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.BackendChoice;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.problem.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads definitions for one registry, with options. Immutable and thread-safe: each option returns
 * a new loader. Loading reads files and allocates, so do it at startup.
 *
 * @param <C> the context of the machines
 */
public final class Loader<C> {
  private final Registry<? super C> registry;
  private final Map<String, String> params;

  /** Null leaves it to the system property. */
  private final @Nullable Backend backend;

  Loader(Registry<? super C> registry, Map<String, String> params, @Nullable Backend backend) {
    this.backend = backend;
    this.registry = Objects.requireNonNull(registry);
    this.params = params;
  }

  /** Overrides a param that the file has, before the params that depend on it are worked out. */
  public Loader<C> param(String name, double value) {
    return param(name, Value.of(value).expression());
  }

  /** Overrides a param with true or false. */
  public Loader<C> param(String name, boolean value) {
    return param(name, Boolean.toString(value));
  }

  /**
   * Overrides a param with a value as a file would spell it: {@code 150ms}, {@code sfx/land.wav}.
   */
  public Loader<C> param(String name, String value) {
    Map<String, String> all = new LinkedHashMap<>(params);
    // It goes last, and so also wins over a value that was given by the param's other name.
    all.remove(name);
    all.put(Objects.requireNonNull(name), Objects.requireNonNull(value));
    return with(all);
  }

  /** Chooses how the machines are run, whatever the system property says. */
  public Loader<C> backend(Backend backend) {
    return new Loader<>(registry, params, Objects.requireNonNull(backend));
  }

  /**
   * Loads a file.
   *
   * @throws DefinitionException with every problem, if the file is missing or wrong
   */
  public Definition<C> load(Path file) {
    return read(file.toString(), new Disk(file.getFileSystem()));
  }

  /**
   * Loads a file from a source, through which {@code extends} is also resolved.
   *
   * @throws DefinitionException with every problem, if the file is missing or wrong
   */
  public Definition<C> load(String name, FileSource files) {
    return read(name, files::open);
  }

  /**
   * Loads every YAML and JSON file in and below a folder, except hidden files, {@code *.test.*},
   * {@code *.schema.*} and {@code *.manifest.*}. A library, which is a file with no states, is
   * checked and left out. Each of this loader's params is given to the files that have it, and one
   * that none has is an error.
   *
   * @return the definitions by their paths within the folder, such as {@code enemies/bat.yaml}
   * @throws DefinitionException with the problems of all the files
   */
  public Map<String, Definition<C>> loadAll(Path folder) {
    return readAll(list(folder), new Disk(folder.getFileSystem()));
  }

  /** Returns the names of a folder's definition files, by their paths within it. */
  static Map<String, String> list(Path folder) {
    Map<String, String> files = new LinkedHashMap<>();
    try {
      for (Path file : Disk.list(folder)) {
        if (Disk.isDefinition(file.toString())) {
          files.put(
              folder
                  .relativize(file)
                  .toString()
                  .replace(folder.getFileSystem().getSeparator(), "/"),
              file.toString());
        }
      }
    } catch (IOException unreadable) {
      Position at = new Source(folder.toString(), "").at(0);
      throw new DefinitionException(
          List.of(
              at.problem(
                  Code.UNREADABLE_FILE,
                  "this folder is missing or cannot be read",
                  "Check the path, which is relative to the working directory.")));
    }
    return files;
  }

  /**
   * Loads several files from a source, treating libraries and params as for a folder.
   *
   * @return the definitions by the names that were given
   * @throws DefinitionException with the problems of all the files
   */
  public Map<String, Definition<C>> loadAll(Collection<String> names, FileSource files) {
    Map<String, String> same = new LinkedHashMap<>();
    for (String name : names) {
      same.put(name, name);
    }
    return readAll(same, files::open);
  }

  /**
   * Loads a file, or a folder as {@link #loadAll(Path)} does, and starts to watch it. Each reload
   * has this loader's options.
   *
   * @throws DefinitionException if a file is wrong to begin with
   */
  public HotReload<C> watch(Path file) {
    return new HotReload<>(file, this);
  }

  private Map<String, Definition<C>> readAll(Map<String, String> filesByKey, FileOpener files) {
    Map<String, Definition<C>> definitions = new LinkedHashMap<>();
    Set<Problem> problems = new LinkedHashSet<>();
    for (Map.Entry<String, String> file : filesByKey.entrySet()) {
      try {
        Definition<C> definition = readOneOfMany(file.getValue(), files, false);
        if (definition != null) {
          definitions.put(file.getKey(), definition);
        }
      } catch (DefinitionException wrong) {
        problems.addAll(wrong.problems());
      }
    }
    if (problems.isEmpty()) {
      problems.addAll(paramsThatNoneHas(definitions.values()));
    }
    if (!problems.isEmpty()) {
      throw new DefinitionException(List.copyOf(problems));
    }
    return Collections.unmodifiableMap(definitions);
  }

  Definition<C> read(String name, FileOpener files) {
    return link(compile(name, files), null);
  }

  /**
   * Reads a file with those of this loader's params that it has.
   *
   * @param run whether the file is known to be run, even if it has no states
   * @return null for a library that is not wrong in itself
   */
  @Nullable Definition<C> readOneOfMany(String name, FileOpener files, boolean run) {
    Compilation withAll = compile(name, files);
    if (withAll.isLibrary() && !run) {
      List<Problem> problems = withAll.forChecking().problems();
      for (Problem problem : problems) {
        if (problem.code().severity() == Severity.ERROR) {
          throw new DefinitionException(problems);
        }
      }
      return null;
    }
    Map<String, String> some = new LinkedHashMap<>(params);
    for (Finding finding : withAll.findings()) {
      // The name of a param that is given in code is a source of its own, with no other text.
      if (finding.code() == Code.UNKNOWN_NAME) {
        some.remove(finding.span().start().source().text());
      }
    }
    return some.equals(params) ? link(withAll, null) : with(some).readOneOfMany(name, files, run);
  }

  /** Returns what each definition says of the params that none of them has. */
  Set<Problem> paramsThatNoneHas(Collection<Definition<C>> definitions) {
    Map<String, String> unknown = new LinkedHashMap<>(params);
    for (Definition<C> definition : definitions) {
      unknown.keySet().removeAll(definition.executable().model().origin().overrides().keySet());
    }
    Set<Problem> problems = new LinkedHashSet<>();
    if (!unknown.isEmpty()) {
      for (Definition<C> definition : definitions) {
        try {
          definition.withParams(unknown);
        } catch (DefinitionException refused) {
          problems.addAll(refused.problems());
        }
      }
    }
    return problems;
  }

  Loader<C> with(Map<String, String> otherParams) {
    return new Loader<>(registry, otherParams, backend);
  }

  private Compilation compile(String name, FileOpener files) {
    return Compiler.compile(name, files, params, registry.catalog());
  }

  Map<String, String> params() {
    return params;
  }

  Registry<? super C> registry() {
    return registry;
  }

  BackendChoice backendChoice() {
    if (backend == null) {
      return BackendChoice.byDefault();
    }
    return switch (backend) {
      case AUTO -> BackendChoice.AUTO;
      case INTERPRETER -> BackendChoice.INTERPRETER;
      case BYTECODE -> BackendChoice.BYTECODE;
    };
  }

  Definition<C> link(Compilation compilation, @Nullable Definition<C> sibling) {
    Model model = compilation.model();
    if (model == null) {
      throw new DefinitionException(compilation.problems());
    }
    return new Definition<>(model, this, compilation.problems(), sibling);
  }
}
