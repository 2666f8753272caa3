package dev.stancefsm.internal.tools.bindings;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Compiles machines that one registry will serve, so each of the game's names has one type. */
public final class SharedTypes {
  private SharedTypes() {}

  /**
   * Returns the machines by their files, passing over libraries, and reports every error.
   *
   * @param given types and descriptions that need not be inferred
   */
  public static Map<String, Model> compile(List<String> files, Catalog given, Set<Problem> errors) {
    Map<String, Model> alone = new TreeMap<>();
    for (String file : files) {
      Compilation compiled = compile(file, given).forChecking();
      compiled.problems().stream().filter(Problem::isError).forEach(errors::add);
      Model machine = compiled.model();
      if (machine != null) {
        alone.put(file, machine);
      }
    }
    // A type that nothing in a file tells is guessed. So a file that disagrees with those before
    // it may be the one that knows, and is given one turn at going first.
    List<String> order = new ArrayList<>(alone.keySet());
    Set<String> tried = new HashSet<>();
    Map<String, Model> agreed = new LinkedHashMap<>();
    while (agreed.size() < order.size()) {
      String file = order.get(agreed.size());
      Compilation compiled = compile(file, catalog(given, agreed.values()));
      Model machine = compiled.model();
      if (machine != null) {
        agreed.put(file, machine);
        continue;
      }
      order.remove(file);
      if (tried.add(file)) {
        order.add(0, file);
        agreed.clear();
      } else {
        String remedy = remedy(Objects.requireNonNull(alone.get(file)), agreed);
        compiled.findings().stream()
            .map(Finding::problem)
            .filter(Problem::isError)
            .forEach(error -> errors.add(withRemedy(error, remedy)));
      }
    }
    return new TreeMap<>(agreed);
  }

  private static Compilation compile(String file, Catalog known) {
    return Compiler.compile(file, Disk.DEFAULT, Map.of(), known.asPartial());
  }

  private static Catalog catalog(Catalog given, Collection<Model> machines) {
    List<Signature> all = new ArrayList<>(given.values().values());
    all.addAll(given.actions().values());
    all.addAll(given.sensors().values());
    machines.forEach(machine -> all.addAll(machine.gameNames()));
    return Catalog.of(all);
  }

  private static String remedy(Model machine, Map<String, Model> others) {
    Catalog own = Catalog.of(machine.gameNames());
    Map<String, String> differences = new TreeMap<>();
    others.forEach(
        (file, other) -> {
          for (Signature theirs : other.gameNames()) {
            Signature mine =
                (theirs.kind() == Signature.Kind.ACTION ? own.actions() : own.values())
                    .get(theirs.name());
            if (mine != null && theirs.kind() != Signature.Kind.SENSOR && !mine.equals(theirs)) {
              differences.putIfAbsent(
                  theirs.usage(),
                  file + " needs the " + theirs.kind().id() + " " + theirs.usage() + ". ");
            }
          }
        });
    return String.join("", differences.values())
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
