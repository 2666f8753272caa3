package dev.stancefsm.debugger.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine's latest frames, whose ticks are consecutive. Readers take what they lack, so nothing
 * queues up for a slow one. Thread-safe, and its lock is never held for more than a copy.
 */
final class History {
  /** What a reader lacks, and the serial to ask from next time. */
  record News(long serial, long first, long last, List<Frame> frames) {}

  private record Entry(long serial, Frame frame) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long serial;

  /** Adds a frame, in place of any of its tick or later: the game has gone back in time. */
  synchronized void add(Frame frame, int capacity) {
    while (!entries.isEmpty() && entries.getLast().frame().tick() >= frame.tick()) {
      entries.removeLast();
    }
    if (!entries.isEmpty() && entries.getLast().frame().tick() != frame.tick() - 1) {
      entries.clear();
    }
    entries.add(new Entry(++serial, frame));
    while (entries.size() > capacity) {
      entries.removeFirst();
    }
  }

  synchronized @Nullable Frame at(long tick) {
    for (Iterator<Entry> newest = entries.descendingIterator(); newest.hasNext(); ) {
      Frame frame = newest.next().frame();
      if (frame.tick() <= tick) {
        return frame.tick() == tick ? frame : null;
      }
    }
    return null;
  }

  /** Returns the frames that were added after a serial, or null if none were. */
  synchronized @Nullable News since(long seen) {
    List<Frame> frames = new ArrayList<>();
    for (Iterator<Entry> newest = entries.descendingIterator(); newest.hasNext(); ) {
      Entry entry = newest.next();
      if (entry.serial() <= seen) {
        break;
      }
      frames.add(entry.frame());
    }
    Collections.reverse(frames);
    return frames.isEmpty()
        ? null
        : new News(
            serial, entries.getFirst().frame().tick(), entries.getLast().frame().tick(), frames);
  }
}
