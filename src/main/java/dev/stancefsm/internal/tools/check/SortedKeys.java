package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Warns of JSON whose keys a tool has sorted, which changes the state that comes first. */
final class SortedKeys {
  /** Two states are in alphabetical order by chance half of the time. */
  private static final int LEAST_STATES = 3;

  /** People write these above the states, and sorting puts them below. */
  private static final List<String> DECLARATIONS =
      List.of("templates", "tick_rate", "timers", "triggers", "values", "vars");

  private final Set<Source> sorted = new HashSet<>();
  private final Map<Span, Span> restated;
  private final Problems problems;

  /**
   * Reads each JSON file again, since laying a state over its bases mixes their keys.
   *
   * @param restated for each name that is laid over the same name in a base, the base's
   */
  SortedKeys(Model machine, Map<Span, Span> restated, Problems problems) {
    this.restated = restated;
    this.problems = problems;
    KeptFiles files = new KeptFiles(machine.origin().sources());
    for (Source source : machine.origin().sources()) {
      Document written =
          source.name().toLowerCase(Locale.ROOT).contains(".json")
              ? Documents.read(source.name(), files, new Problems())
              : null;
      if (written != null && declaresBelow(written.root()) && isSorted(written.root())) {
        sorted.add(source);
      }
    }
  }

  /** Checks a state that is written out in full, and those inside it. */
  void report(Node state) {
    List<Node.Entry> children = Node.entriesOf(state.under("states"));
    if (!children.isEmpty() && state.under("initial") == null) {
      Span first = origin(children.get(0));
      if (sorted.contains(first.start().source())
          && !restated.containsKey(first)
          && children.stream()
                  .filter(each -> origin(each).start().source() == first.start().source())
                  .count()
              >= LEAST_STATES) {
        problems.add(
            Code.SORTED_KEYS,
            first,
            "a tool seems to have sorted this file's keys, so "
                + Words.quote(children.get(0).key().text())
                + " may come first by accident",
            "Name the first state with 'initial', and check the order of any layers and timers.");
      }
    }
    children.forEach(child -> report(child.value()));
    Node.entriesOf(state.under("layers")).forEach(layer -> report(layer.value()));
  }

  /** A state has the place among its siblings that its base gave it. */
  private Span origin(Node.Entry state) {
    Span written = state.key().span().written();
    return restated.getOrDefault(written, written);
  }

  private static boolean declaresBelow(Node node) {
    return ((node.under("states") != null || node.under("layers") != null)
            && DECLARATIONS.stream().anyMatch(key -> node.under(key) != null))
        || Node.entriesOf(node).stream().anyMatch(entry -> declaresBelow(entry.value()));
  }

  private static boolean isSorted(Node node) {
    String last = "";
    for (Node.Entry entry : Node.entriesOf(node)) {
      String key = entry.key().text();
      if ((key.compareTo(last) < 0 && key.compareToIgnoreCase(last) < 0)
          || !isSorted(entry.value())) {
        return false;
      }
      last = key;
    }
    return !(node instanceof Node.Sequence list)
        || list.items().stream().allMatch(SortedKeys::isSorted);
  }
}
