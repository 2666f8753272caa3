package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scenario file that has been read.
 *
 * @param scenarios those that can be played
 * @param rules those that can be proved
 * @param unplayable how many of either cannot, for errors in them or in the machine; at least 1
 *     after any error
 * @param machine the first machine with its own params, or null if any has errors
 * @param compiled all that is known of each machine whose file could be read
 * @param references the uses of names in the scenarios
 */
public record ScenarioFile(
    List<Scenario> scenarios,
    List<Rule> rules,
    int unplayable,
    @Nullable Model machine,
    List<Finding> findings,
    List<Compilation> compiled,
    List<Reference> references) {
  /** Stands for a file of which nothing could be made. */
  ScenarioFile(List<Finding> findings) {
    this(List.of(), List.of(), 1, null, findings, List.of(), List.of());
  }

  /** Returns whether a tree is that of a scenario file, whatever the file is called. */
  public static boolean isOne(@Nullable Node root) {
    return root != null && (root.under("scenarios") != null || root.under("rules") != null);
  }

  public List<Problem> problems() {
    return Finding.problems(findings);
  }

  /**
   * Reads a file.
   *
   * @param machineFile a definition to play against instead of the file's own, or null
   */
  public static ScenarioFile read(String name, @Nullable String machineFile, FileOpener files) {
    return new ScenarioReader(files).read(name, machineFile);
  }
}
