package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one definition, whether or not it has errors.
 *
 * @param resolved the model as far as it resolved; null if the files could not be read
 * @param game what the game provides; null if that was inferred from the files
 * @param problems the errors and warnings, by file and place
 */
public record Compilation(
    @Nullable Model resolved, @Nullable Catalog game, List<Problem> problems) {
  /** Returns the model if there are no errors, so that it can be run, or else null. */
  public @Nullable Model model() {
    return resolved;
  }
}
