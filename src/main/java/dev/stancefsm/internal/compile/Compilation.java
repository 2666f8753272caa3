package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.expand.Link;
import dev.stancefsm.internal.compile.expand.Table;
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
 * @param tree the definition written out in full, or as it is if a base could not be found; null if
 *     it could not be read itself
 * @param resolved the model as far as it resolved, which after an error can be walked but not run;
 *     null if a file could not be read or a limit on states or names was passed
 * @param game what the game provides; null if that was inferred from the files
 * @param references each declaration of a name, and each use that was looked up and found
 * @param links each name in an {@code extends}, with the template or the file that it stands for
 * @param restated each state, template or other name that is laid over the same name in a base
 * @param tables each reading of a sheet
 * @param isLibrary whether the definition has no states, and so is meant to be a base
 * @param findings the errors and warnings with their spans, by file and place
 */
public record Compilation(
    @Nullable Document tree,
    @Nullable Model resolved,
    @Nullable Catalog game,
    List<Reference> references,
    List<Link> links,
    List<Link> restated,
    List<Table> tables,
    boolean isLibrary,
    List<Finding> findings) {
  /**
   * Returns what a checker should report. A library is never run by itself, so it has no model, and
   * only the problems that it would have in any machine. For other definitions, returns this.
   */
  public Compilation forChecking() {
    if (!isLibrary) {
      return this;
    }
    List<Finding> kept = new ArrayList<>();
    for (Finding finding : findings) {
      if (isWrongAnywhere(finding)) {
        kept.add(finding);
      }
    }
    return with(null, kept);
  }

  /** Returns one of its variants, with all that this knows of the files. */
  public Compilation as(Compilation variant) {
    return with(variant.resolved, variant.findings);
  }

  Compilation with(@Nullable Model model, List<Finding> others) {
    return new Compilation(
        tree, model, game, references, links, restated, tables, isLibrary, List.copyOf(others));
  }

  /**
   * Returns whether a problem would remain whatever states, names and keys a machine added to this
   * library or template.
   */
  static boolean isWrongAnywhere(Finding finding) {
    return switch (finding.code()) {
      // A user can give a name another type, but not a value that is written out.
      case WRONG_TYPE -> finding.span().text().matches("(?is)(true|false)|[^\\p{L}_(].*");
      case UNKNOWN_NAME,
          UNKNOWN_STATE,
          UNKNOWN_TAG,
          BAD_TARGET,
          NOT_ALLOWED,
          MISSING_VALUE,
          UNUSED ->
          false;
      default -> true;
    };
  }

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
    return Finding.problems(findings);
  }
}
