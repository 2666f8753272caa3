package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders params or conditions so that each follows those that it uses, and reports cycles. */
final class Dependencies {
  private Dependencies() {}

  /** Searches depth first, without recursion, since a chain may be as long as the file. */
  static List<Syntax.Named> order(List<Syntax.Named> items, Kind kind, Scope scope) {
    Map<String, Syntax.Named> waiting = new LinkedHashMap<>();
    for (Syntax.Named item : items) {
      waiting.put(item.name().text(), item);
    }
    List<Syntax.Named> ordered = new ArrayList<>();
    List<Syntax.Named> path = new ArrayList<>();
    Map<String, Integer> onPath = new HashMap<>();
    Deque<Iterator<String>> uses = new ArrayDeque<>();
    uses.push(new ArrayList<>(waiting.keySet()).iterator());
    while (!path.isEmpty() || uses.element().hasNext()) {
      if (!uses.element().hasNext()) {
        uses.pop();
        Syntax.Named done = path.remove(path.size() - 1);
        onPath.remove(done.name().text());
        ordered.add(done);
        continue;
      }
      String name = uses.element().next();
      Integer ring = onPath.get(name);
      Syntax.Named next = waiting.remove(name);
      if (ring != null) {
        report(path.subList(ring, path.size()), kind, scope.problems);
      } else if (next != null) {
        onPath.put(name, path.size());
        path.add(next);
        Set<String> names = new LinkedHashSet<>();
        if (next.value() != null) {
          collect(next.value().phrase(), scope, names);
        }
        uses.push(names.iterator());
      }
    }
    return ordered;
  }

  private static void collect(Phrase phrase, Scope scope, Set<String> names) {
    if (phrase instanceof Phrase.Name name) {
      // What stands inside in(...) is a state, whatever else has that name.
      if (name.name().equals("in") && scope.find("in") == null) {
        return;
      }
      names.add(name.name());
    }
    for (Phrase part : phrase.parts()) {
      collect(part, scope, names);
    }
  }

  private static void report(List<Syntax.Named> ring, Kind kind, Problems problems) {
    Node.Scalar first = ring.get(0).name();
    Iterable<String> through =
        () -> ring.stream().skip(1).map(item -> item.name().text()).iterator();
    problems.add(
        Code.CYCLE,
        first.span(),
        kind
            + " "
            + Words.quote(first.text())
            + " depends on itself"
            + (ring.size() > 1 ? ", in a cycle through " + Words.list(through) : ", in a cycle"),
        kind == Kind.PARAM
            ? "Give one of them a value of its own. Text that starts with a param's name needs inner quotes: \"'like this'\"."
            : "Write one of them without the others. A name of the game's needs a condition with another name.");
  }
}
