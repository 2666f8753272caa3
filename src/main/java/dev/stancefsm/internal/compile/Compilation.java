package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.problem.Severity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one definition, whether or not it has errors.
 *
 * @param tree the definition merged with its bases, or alone if a base could not be read; null if
 *     it could not be read itself
 * @param resolved the model as far as it resolved, which after an error can be walked but not run;
 *     null if a file could not be read or a limit on states or names was passed
 * @param game what the game provides; null if that was inferred from the files
 * @param references each declaration of a name, and each use that was looked up and found
 * @param findings the errors and warnings with their spans, by file and place
 */
public record Compilation(
    @Nullable Document tree,
    @Nullable Model resolved,
    @Nullable Catalog game,
    List<Reference> references,
    List<Finding> findings) {
  /** Returns the model if there are no errors, so that it can be run, or else null. */
  public @Nullable Model model() {
    for (Finding finding : findings) {
      if (finding.code().severity() == Severity.ERROR) {
        return null;
      }
    }
    return resolved;
  }

  /** Returns the findings as users see them. */
  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (Finding finding : findings) {
      problems.add(finding.problem());
    }
    return List.copyOf(problems);
  }
}
