package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.problem.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the problems of one load, so that all are reported together, each once. */
public final class Problems {
  /** Past this many of one severity the rest are left out, which bounds time and memory. */
  public static final int MAX = 1000;

  /** Past this many pairs of letters no spellings are compared, or loading would be quadratic. */
  private static final long MAX_COMPARED = 100_000_000;

  /** In the order of adding. */
  private final Map<Problem, Finding> found = new LinkedHashMap<>();

  /** The code, place and message of each: an alias repeats these, though the remedy may differ. */
  private final Set<List<Object>> known = new HashSet<>();

  /** What arose in copies of templates, by its code and its place in the file. */
  private final Map<List<Object>, UseFindings> inUses = new LinkedHashMap<>();

  private final Silences silences = new Silences();
  private int errors;

  /** The errors that only repeat, for another use, one that has been counted. */
  private int repeats;

  private int warnings;
  private long compared;

  /** Says which files make up the machine: a variant and all that it extends. */
  public void within(List<Source> sources) {
    silences.within(sources);
  }

  /** Adds a problem that is about the word at a place. */
  public void add(Code code, Position at, String message, String remedy) {
    add(code, at.wordSpan(), message, remedy);
  }

  public void add(Code code, Span span, String message, String remedy) {
    add(new Finding(code, span, message, remedy));
  }

  public void add(Code code, Position at, String message, Remedy remedy) {
    add(code, at.wordSpan(), message, remedy);
  }

  public void add(Code code, Span span, String message, Remedy remedy) {
    add(new Finding(code, span, message, remedy.text(), remedy.fixes()));
  }

  /** Adds a problem, unless it is a warning that a comment in its file silences. */
  public void add(Finding finding) {
    Code code = finding.code();
    Position at = finding.span().start();
    if (at.use() != null && addInUse(finding, at.use())) {
      return;
    } else if (known.size() < 4 * MAX && !known.add(List.of(code, at, finding.message()))) {
      return;
    }
    if (code.severity() == Severity.WARNING) {
      warnings += warnings < MAX && !silences.cover(code, at) && keep(finding) ? 1 : 0;
    } else if (errors < MAX) {
      errors += keep(finding) ? 1 : 0;
    } else if (errors++ == MAX) {
      String message = "there are more than " + MAX + " errors";
      keep(
          new Finding(
              Code.LIMIT,
              finding.span().written(),
              message,
              "Mend those listed, then check again."));
    }
  }

  /** Returns false if it is a new problem and there is no room for one. */
  private boolean addInUse(Finding finding, Use use) {
    Code code = finding.code();
    Position at = finding.span().start();
    boolean warning = code.severity() == Severity.WARNING;
    List<Object> key = List.of(code, at.written());
    UseFindings place = inUses.getOrDefault(key, new UseFindings(code, use.usesOf(at)));
    boolean isNew = place.isNew(finding, use);
    if (isNew && (warning ? warnings : errors) >= MAX) {
      return false;
    }
    inUses.put(key, place);
    if (warning && silences.cover(code, at)) {
      place.addSilenced(use);
    } else if (place.add(finding, use)) {
      warnings += warning && isNew ? 1 : 0;
      errors += !warning && isNew ? 1 : 0;
      repeats += !warning && !isNew ? 1 : 0;
    }
    return true;
  }

  /** Adds the findings of another, in the order that it got them. */
  public void addAll(Problems other) {
    for (Finding finding : other.all().values()) {
      add(finding);
    }
  }

  private boolean keep(Finding finding) {
    return found.putIfAbsent(finding.problem(), finding) == null;
  }

  /**
   * Returns "Did you mean ...?" if a known word is close to the written one, or else a fallback.
   */
  public Remedy suggest(String written, Iterable<String> words, String otherwise) {
    return suggest(written, words, Remedy.of(otherwise));
  }

  public Remedy suggest(String written, Iterable<String> words, Remedy otherwise) {
    if (compared > MAX_COMPARED || !isWorthSearching()) {
      return otherwise;
    }
    List<String> candidates = new ArrayList<>();
    for (String word : words) {
      candidates.add(word);
      compared += (written.length() + 8L) * (Math.min(word.length(), written.length()) + 8);
    }
    String nearest = Spelling.nearest(written, candidates);
    return nearest == null ? otherwise : Remedy.didYouMean(nearest);
  }

  /** Adds the warnings of an earlier stage, whose silences have been applied. */
  public void addWarnings(List<Finding> earlier) {
    for (Finding warning : earlier) {
      warnings += keep(warning) ? 1 : 0;
    }
  }

  public boolean hasErrors() {
    return errors > 0;
  }

  /** Returns a count that grows with each error, even one that another use has had. */
  public int errorCount() {
    return errors + repeats;
  }

  /** Returns whether further errors would be left out, so that looking for them is wasted. */
  public boolean isFull() {
    return errors > MAX;
  }

  /**
   * Returns whether a remedy may still take a search of the whole machine. Each use of a template
   * repeats its errors, so with no end to the searching, loading would be quadratic.
   */
  public boolean isWorthSearching() {
    return errorCount() <= MAX;
  }

  private Map<Problem, Finding> all() {
    Map<Problem, Finding> all = new LinkedHashMap<>(found);
    for (UseFindings place : inUses.values()) {
      for (Finding finding : place.findings()) {
        all.put(finding.problem(), finding);
      }
    }
    return all;
  }

  /** Returns the problems as users see them, in the order of {@link #findings}. */
  public List<Problem> list() {
    return Finding.problems(findings());
  }

  /** Returns the findings by file, in the order that the files first had one, and then by place. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(all().values());
    if (findings.size() > 1) {
      Map<String, Integer> files = new HashMap<>();
      for (Finding finding : findings) {
        files.putIfAbsent(finding.span().start().file(), files.size());
      }
      findings.sort(
          Comparator.<Finding>comparingInt(
                  each -> files.getOrDefault(each.span().start().file(), 0))
              .thenComparingInt(each -> each.span().start().offset()));
    }
    return List.copyOf(findings);
  }
}
