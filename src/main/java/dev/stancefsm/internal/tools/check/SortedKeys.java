package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.Locale;

/** Warns of JSON whose keys a tool has sorted, which changes the state that comes first. */
final class SortedKeys {
  /** Two states are in alphabetical order by chance half of the time. */
  private static final int LEAST_STATES = 3;

  /** People write these above the states, and sorting puts them below. */
  private static final List<String> DECLARATIONS =
      List.of("tick_rate", "timers", "triggers", "values", "vars");

  private SortedKeys() {}

  static void report(Node root, Problems problems) {
    if (root.position().file().toLowerCase(Locale.ROOT).contains(".json")
        && DECLARATIONS.stream().anyMatch(key -> root.under(key) != null)
        && isSorted(root)) {
      check(root, problems);
    }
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

  private static void check(Node state, Problems problems) {
    List<Node.Entry> children = Node.entriesOf(state.under("states"));
    if (children.size() >= LEAST_STATES && state.under("initial") == null) {
      Node.Scalar first = children.get(0).key();
      problems.add(
          Code.SORTED_KEYS,
          first.span(),
          "a tool seems to have sorted this file's keys, so "
              + Words.quote(first.text())
              + " may come first by accident",
          "Name the first state with 'initial', and check the order of any layers and timers.");
    }
    children.forEach(child -> check(child.value(), problems));
    Node.entriesOf(state.under("layers")).forEach(layer -> check(layer.value(), problems));
  }
}
