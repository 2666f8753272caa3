package dev.stancefsm.internal.compile.text;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts, for each key and value of a template, the uses that have it in the finished machine. */
public final class Copies {
  private static final class Count {
    int uses;

    /** An alias can repeat a value within one use, which still counts once. */
    @Nullable Use last;
  }

  private final Map<Source, TreeMap<Integer, Count>> bySource = new HashMap<>();

  /** Counts the key or value that starts at a place, if it is a copy. */
  public void count(Position start) {
    if (start.use() == null) {
      return;
    }
    TreeMap<Integer, Count> counts = bySource.get(start.source());
    if (counts == null) {
      counts = new TreeMap<>();
      bySource.put(start.source(), counts);
    }
    Count count = counts.get(start.offset());
    if (count == null) {
      count = new Count();
      counts.put(start.offset(), count);
    }
    count.uses += start.use().equals(count.last) ? 0 : 1;
    count.last = start.use();
  }

  /** Returns the count of the key or value that a place lies in. */
  int of(Position place) {
    TreeMap<Integer, Count> counts = bySource.get(place.source());
    Map.Entry<Integer, Count> found = counts == null ? null : counts.floorEntry(place.offset());
    return found == null ? 0 : found.getValue().uses;
  }
}
