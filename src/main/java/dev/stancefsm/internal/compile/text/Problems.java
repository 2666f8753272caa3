package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.problem.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the problems of one load, so that all are reported together, each once. */
public final class Problems {
  /** Past this many of one severity the rest are left out, which bounds time and memory. */
  public static final int MOST = 1000;

  /** Past this many pairs of letters no spellings are compared, or loading would be quadratic. */
  private static final long MOST_COMPARED = 100_000_000;

  private final Set<Problem> found = new LinkedHashSet<>();

  /** An alias repeats its anchor's problems; they are known by all but their remedy. */
  private final Set<List<Object>> known = new HashSet<>();

  private final Silences silences = new Silences();
  private int errors;
  private int warnings;
  private long compared;

  /** Says which files make up the machine: a variant first, then each of its bases. */
  public void within(List<Source> sources) {
    silences.within(sources);
  }

  /** Adds a problem, unless it is a warning that a comment in its file silences. */
  public void add(Code code, Position at, String message, String remedy) {
    if (known.size() < 4 * MOST && !known.add(List.of(code, at, message))) {
      return;
    }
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
  public String suggest(String written, Iterable<String> words, String otherwise) {
    if (compared > MOST_COMPARED) {
      return otherwise;
    }
    List<String> candidates = new ArrayList<>();
    for (String word : words) {
      candidates.add(word);
      compared += (written.length() + 8L) * (Math.min(word.length(), written.length()) + 8);
    }
    return Spelling.suggest(written, candidates, otherwise);
  }

  /** Adds the warnings of an earlier stage, whose silences have been applied. */
  public void addWarnings(List<Problem> earlier) {
    for (Problem warning : earlier) {
      warnings += found.add(warning) ? 1 : 0;
    }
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
