package dev.stancefsm.internal.tools.debugger;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A machine's latest frames, under consecutive indexes: tick numbers start again at a reset, and
 * the ticks before a respawn are often the ones of interest.
 *
 * <p>Readers take what they lack, so nothing queues up for a slow one. Thread-safe, and its lock is
 * never held for more than a copy.
 */
final class History {
  /**
   * What a reader lacks.
   *
   * @param serial what to ask from next time
   * @param first the oldest index that is kept
   * @param last the newest, which is that of the last of the frames
   */
  record News(long serial, long first, long last, List<Frame> frames) {}

  private record Entry(long serial, Frame frame) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long serial;
  private long last = -1;

  /** Adds a frame. A start takes the place of one right before it. */
  synchronized void add(Frame frame, int capacity) {
    if (frame.tick() == 0 && !entries.isEmpty() && entries.getLast().frame().tick() == 0) {
      entries.removeLast();
      last--;
    }
    entries.add(new Entry(++serial, frame));
    last++;
    while (entries.size() > capacity) {
      entries.removeFirst();
    }
  }

  /** Forgets what came after a tick of the latest run, if that tick is kept and passes a test. */
  synchronized boolean rollBack(long tick, Predicate<Frame> fits) {
    long undone = entries.isEmpty() ? -1 : entries.getLast().frame().tick() - tick;
    Frame target = at(last - undone);
    if (target == null || target.tick() != tick || !fits.test(target)) {
      return false;
    }
    for (long i = 0; i <= undone; i++) {
      entries.removeLast();
    }
    entries.add(new Entry(++serial, target));
    last -= undone;
    return true;
  }

  synchronized void clear() {
    entries.clear();
    last = -1;
  }

  synchronized long last() {
    return last;
  }

  synchronized @Nullable Frame at(long index) {
    if (index > last || index <= last - entries.size()) {
      return null;
    }
    Iterator<Entry> newest = entries.descendingIterator();
    for (long i = last; i > index; i--) {
      newest.next();
    }
    return newest.next().frame();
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
    return frames.isEmpty() ? null : new News(serial, last + 1 - entries.size(), last, frames);
  }
}
