package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scenario file that has been read.
 *
 * @param scenarios those that can be played
 * @param unplayable how many cannot, for errors in them or in the machine; at least 1 after any
 *     error
 * @param machine the machine with its own params, or null if it has errors
 */
public record ScenarioFile(
    List<Scenario> scenarios, int unplayable, @Nullable Model machine, List<Problem> problems) {

  /**
   * Reads a file.
   *
   * @param machineFile a definition to play against instead of the file's own, or null
   */
  public static ScenarioFile read(String name, @Nullable String machineFile, FileOpener files) {
    return new ScenarioReader(files).read(name, machineFile);
  }
}
