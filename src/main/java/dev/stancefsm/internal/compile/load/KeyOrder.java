package dev.stancefsm.internal.compile.load;

import java.util.List;

/** Tells JSON whose keys a tool has sorted from JSON as a person orders it. */
final class KeyOrder {
  /** People write these above the states, and sorting puts them below. */
  private static final List<String> DECLARATIONS =
      List.of("templates", "tick_rate", "timers", "triggers", "values", "vars");

  private KeyOrder() {}

  static boolean seemsSorted(Node root) {
    return isSorted(root) && declaresBelow(root);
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
        || list.items().stream().allMatch(KeyOrder::isSorted);
  }
}
