package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has a failure that several machines or variants share shown once, and the others only named. */
final class SharedFailures {
  private final Map<Object, List<String>> names = new LinkedHashMap<>();

  /** Notes a failure, and returns whether it is the first of its kind. */
  boolean isNew(Object kind, String name) {
    List<String> all = names.computeIfAbsent(kind, unused -> new ArrayList<>());
    all.add(name);
    return all.size() == 1;
  }

  List<String> lines(Style style) {
    return names.values().stream()
        .filter(all -> all.size() > 1)
        .map(
            all ->
                style.notable(
                    "As with "
                        + Words.plain(all.get(0))
                        + ", so with "
                        + Words.list(all.subList(1, all.size()))
                        + "."))
        .toList();
  }
}
