package dev.stancefsm.internal.tools.bindings;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Compiles machines that one registry will serve, so each of the game's names has one type. */
public final class SharedTypes {
  private final Catalog given;

  /** Each file as it last compiled. */
  private final Map<String, Model> machines = new TreeMap<>();

  /** The types that the files have told so far, by {@link Signature#key}. */
  private final Map<String, Signature> told = new TreeMap<>();

  /** The file that last added to each of those. */
  private final Map<String, String> tellers = new HashMap<>();

  private SharedTypes(Catalog given) {
    this.given = given;
  }

  /**
   * Returns the machines by their files, passing over libraries, and reports every error.
   *
   * @param given types and descriptions that need not be inferred
   */
  public static Map<String, Model> compile(List<String> files, Catalog given, Set<Problem> errors) {
    SharedTypes shared = new SharedTypes(given);
    for (String file : files) {
      Compilation alone = compile(file, given).forChecking();
      alone.problems().stream().filter(Problem::isError).forEach(errors::add);
      shared.keep(file, alone);
    }
    // A file guesses a number where nothing in it tells. So only the other types are passed on,
    // until they have reached every name that they bear on.
    while (shared.learn()) {
      Catalog known = shared.catalog(SharedTypes::isMoreThanNumbers);
      List.copyOf(shared.machines.keySet())
          .forEach(file -> shared.keep(file, compile(file, known)));
    }
    Catalog all = shared.catalog(name -> true);
    for (String file : List.copyOf(shared.machines.keySet())) {
      Compilation compiled = compile(file, all);
      shared.keep(file, compiled);
      compiled.findings().stream()
          .map(Finding::problem)
          .filter(Problem::isError)
          .forEach(error -> errors.add(withRemedy(error, shared.remedy(file))));
    }
    return shared.machines;
  }

  private static Compilation compile(String file, Catalog known) {
    return Compiler.compile(file, Disk.DEFAULT, Map.of(), known.asPartial());
  }

  private void keep(String file, Compilation compiled) {
    Model machine = compiled.model();
    if (machine != null) {
      machines.put(file, machine);
    }
  }

  /** Adds what the machines say of the game's names, and returns whether any of it was new. */
  private boolean learn() {
    Map<String, Signature> before = Map.copyOf(told);
    machines.forEach(
        (file, machine) -> {
          for (Signature name : machine.gameNames()) {
            Signature old = told.get(name.key());
            if (!told.merge(name.key(), name, SharedTypes::merge).equals(old)) {
              tellers.put(name.key(), file);
            }
          }
        });
    return !told.equals(before);
  }

  /** Each number of the first gives way to what the second has in its place. */
  private static Signature merge(Signature first, Signature second) {
    List<ValueType> parameters = new ArrayList<>(first.parameters());
    if (parameters.size() != second.parameters().size()) {
      return first;
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) == ValueType.NUMBER) {
        parameters.set(i, second.parameters().get(i));
      }
    }
    Signature.Kind kind = first.kind() == Signature.Kind.NUMBER ? second.kind() : first.kind();
    return new Signature(first.name(), kind, parameters, first.sensors(), first.description());
  }

  private static boolean isMoreThanNumbers(Signature name) {
    return (name.kind() != Signature.Kind.ACTION && name.kind() != Signature.Kind.NUMBER)
        || name.parameters().stream().anyMatch(type -> type != ValueType.NUMBER);
  }

  private Catalog catalog(Predicate<Signature> wanted) {
    List<Signature> all = new ArrayList<>(told.values());
    all.removeIf(wanted.negate());
    all.addAll(given.values().values());
    all.addAll(given.actions().values());
    all.addAll(given.sensors().values());
    return Catalog.of(all);
  }

  private String remedy(String file) {
    StringBuilder remedy = new StringBuilder();
    for (Signature own : Objects.requireNonNull(machines.get(file)).gameNames()) {
      Signature theirs = Objects.requireNonNull(told.get(own.key()));
      if (!theirs.equals(own)) {
        remedy.append(
            tellers.get(own.key())
                + " needs the "
                + theirs.kind().id()
                + " "
                + theirs.usage()
                + ". ");
      }
    }
    return remedy
        + "Make the files agree, or generate each kind of entity into a package of its own.";
  }

  private static Problem withRemedy(Problem error, String remedy) {
    return new Problem(
        error.code(),
        error.file(),
        error.line(),
        error.column(),
        error.sourceLine(),
        error.caret(),
        error.message(),
        remedy);
  }
}
