package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.Map;

/** Warns of JSON whose keys a tool has sorted, which changes the state that comes first. */
final class SortedKeys {
  /** Two states are in alphabetical order by chance half of the time. */
  private static final int MIN_STATES = 3;

  private final Map<Span, Span> restated;
  private final Problems problems;

  /** Takes, for each name that is laid over the same name in a base, the base's. */
  SortedKeys(Map<Span, Span> restated, Problems problems) {
    this.restated = restated;
    this.problems = problems;
  }

  /** Checks a state that is written out in full, and those inside it. */
  void report(Node state) {
    List<Node.Entry> children = Node.entriesOf(state.under("states"));
    if (!children.isEmpty() && state.under("initial") == null) {
      Span first = origin(children.get(0));
      if (first.start().source().isSorted()
          && !restated.containsKey(first)
          && children.stream()
                  .filter(each -> origin(each).start().source() == first.start().source())
                  .count()
              >= MIN_STATES) {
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
}
