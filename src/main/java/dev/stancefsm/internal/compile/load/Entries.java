package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the keys of one map, refusing repeats and applying YAML's merge keys. */
final class Entries {
  /** Joining a repeated key's two maps copies them, so it is done only while the errors are few. */
  private static final int MAX_JOINS = 20;

  private final Problems problems;
  private final Map<String, Node.Entry> entries = new LinkedHashMap<>();

  /** The keys that came from {@code <<} and may still be overridden. */
  private final Set<String> merged = new HashSet<>();

  Entries(Problems problems) {
    this.problems = problems;
  }

  void add(Node.Scalar key, Node value) {
    Node.Entry first = entries.get(key.text());
    if (first == null || merged.remove(key.text())) {
      entries.put(key.text(), new Node.Entry(key, value));
      return;
    }
    problems.add(
        Code.DUPLICATE_KEY,
        key.span(),
        Words.quote(key.text())
            + " is written twice, first on line "
            + first.key().position().line(),
        "Rename one of the two, or put what they hold under one key.");
    if (problems.errorCount() < MAX_JOINS
        && first.value() instanceof Node.Mapping kept
        && value instanceof Node.Mapping repeated) {
      // Names declared under the repeat stay known, so that their uses are not reported as well.
      Entries both = new Entries(problems);
      both.merge(kept);
      both.merge(repeated);
      entries.put(key.text(), new Node.Entry(first.key(), both.toMapping(kept.position())));
    }
  }

  /** Adds the keys that are not here yet. A key written later replaces the value in its place. */
  void merge(Node.Mapping other) {
    for (Node.Entry entry : other.entries()) {
      if (entries.putIfAbsent(entry.key().text(), entry) == null) {
        merged.add(entry.key().text());
      }
    }
  }

  Node.Mapping toMapping(Position position) {
    return new Node.Mapping(List.copyOf(entries.values()), position);
  }
}
