package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Declarations.Entry;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Phrase;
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

/** Orders params, or conditions and values, so that each follows those that it uses. */
final class Dependencies {
  private Dependencies() {}

  /** Reports cycles. Searches without recursion, since a chain may be as long as the file. */
  static List<Entry<?>> order(List<? extends Entry<?>> items, Scope scope) {
    Map<Declared, Entry<?>> waiting = new LinkedHashMap<>();
    for (Entry<?> item : items) {
      waiting.put(item.symbol(), item);
    }
    List<Entry<?>> ordered = new ArrayList<>();
    List<Entry<?>> path = new ArrayList<>();
    Map<Declared, Integer> onPath = new HashMap<>();
    Deque<Iterator<Declared>> uses = new ArrayDeque<>();
    uses.push(new ArrayList<>(waiting.keySet()).iterator());
    while (!path.isEmpty() || uses.element().hasNext()) {
      if (!uses.element().hasNext()) {
        uses.pop();
        Entry<?> done = path.remove(path.size() - 1);
        onPath.remove(done.symbol());
        ordered.add(done);
        continue;
      }
      Declared name = uses.element().next();
      Integer ring = onPath.get(name);
      Entry<?> next = waiting.remove(name);
      if (ring != null) {
        report(path.subList(ring, path.size()), scope.problems);
      } else if (next != null) {
        onPath.put(name, path.size());
        path.add(next);
        Set<Declared> names = new LinkedHashSet<>();
        if (name.formula != null) {
          collect(name.formula.phrase(), name.owner, scope, names);
        }
        uses.push(names.iterator());
      }
    }
    return ordered;
  }

  private static void collect(Phrase phrase, StateDef from, Scope scope, Set<Declared> names) {
    if (phrase instanceof Phrase.Name dotted) {
      Phrase.Member member = MemberChecker.split(dotted, scope, from);
      Phrase.Name name = member == null ? dotted : member.subject();
      Declared used = scope.find(from, name.name());
      if (used != null) {
        names.add(used);
      } else if (name.name().equals("in")) {
        // What stands inside in(...) is a state, whatever else has that name.
        return;
      }
    }
    for (Phrase part : phrase.parts()) {
      collect(part, from, scope, names);
    }
  }

  private static void report(List<Entry<?>> ring, Problems problems) {
    Node.Scalar first = ring.get(0).name();
    Declared symbol = ring.get(0).symbol();
    Iterable<String> through =
        () -> ring.stream().skip(1).map(item -> item.name().text()).iterator();
    String remedy =
        symbol.kind == Kind.PARAM
            ? "Give one of them a value of its own. Text that starts with a param's name needs inner quotes: \"'like this'\"."
            : "Write one of them without the others. A name of the game's needs a "
                + symbol.kind
                + " with another name.";
    boolean hides = ring.size() == 1 && !symbol.owner.isRoot();
    problems.add(
        Code.CYCLE,
        first.span(),
        symbol.kind
            + " "
            + Words.quote(first.text())
            + " depends on itself"
            + (ring.size() > 1 ? ", in a cycle through " + Words.list(through) : ", in a cycle"),
        hides
            ? "Inside this state the name means this one, and not an outer one or a base's. Give one of the two another name."
            : remedy);
  }
}
