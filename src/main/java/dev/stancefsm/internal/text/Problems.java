package dev.stancefsm.internal.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.problem.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the problems of one load, so that all are reported together, each once. */
public final class Problems {
  /** Past this many of one severity the rest are left out, which bounds time and memory. */
  public static final int MOST = 1000;

  /** Past this many errors no spellings are compared, which would make loading quadratic. */
  private static final int MOST_SUGGESTIONS = 100;

  private final Set<Problem> found = new LinkedHashSet<>();
  private final Silences silences = new Silences();
  private int errors;
  private int warnings;

  /** Adds a problem, unless it is a warning that a comment in its file silences. */
  public void add(Code code, Position at, String message, String remedy) {
    if (code.severity() == Severity.WARNING) {
      if (warnings < MOST
          && !silences.cover(code, at)
          && found.add(at.problem(code, message, remedy))) {
        warnings++;
      }
    } else if (errors < MOST) {
      errors += found.add(at.problem(code, message, remedy)) ? 1 : 0;
    } else if (errors++ == MOST) {
      found.add(
          at.problem(
              Code.LIMIT,
              "there are more than " + MOST + " errors",
              "Mend those listed, then check again."));
    }
  }

  /**
   * Returns "Did you mean ...?" if a known word is close to the written one, or else a fallback.
   */
  public String suggest(String written, Iterable<String> known, String otherwise) {
    return errors > MOST_SUGGESTIONS ? otherwise : Spelling.suggest(written, known, otherwise);
  }

  public boolean hasErrors() {
    return errors > 0;
  }

  public int errorCount() {
    return errors;
  }

  /** Returns the problems by file, in the order that the files first had one, and then by place. */
  public List<Problem> list() {
    Map<String, Integer> files = new HashMap<>();
    for (Problem problem : found) {
      files.putIfAbsent(problem.file(), files.size());
    }
    List<Problem> sorted = new ArrayList<>(found);
    if (sorted.size() > 1) {
      sorted.sort(
          Comparator.<Problem>comparingInt(problem -> files.getOrDefault(problem.file(), 0))
              .thenComparingInt(Problem::line)
              .thenComparingInt(Problem::column));
    }
    return List.copyOf(sorted);
  }
}
