package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.tools.trace.TickRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A machine's latest records, under consecutive indexes: tick numbers start again at a reset, and
 * the ticks before a respawn are often the ones of interest.
 *
 * <p>Readers take what they lack, so nothing queues up for a slow one. Thread-safe, and its lock is
 * never held for more than a copy.
 */
final class KeptTicks {
  /**
   * What a reader lacks.
   *
   * @param serial what to ask from next time
   * @param first the oldest index that is kept
   * @param last the newest, which is that of the last of the records
   */
  record News(long serial, long first, long last, List<TickRecord> records) {}

  /** The serial grows with every change, so a reader also learns of a tick that was replaced. */
  private record Kept(long serial, TickRecord record) {}

  private final Deque<Kept> entries = new ArrayDeque<>();
  private long serial;
  private long last = -1;

  /** Adds a record. A start takes the place of one right before it. */
  synchronized void add(TickRecord record, int capacity) {
    if (record.tick() == 0 && !entries.isEmpty() && entries.getLast().record().tick() == 0) {
      entries.removeLast();
      last--;
    }
    entries.add(new Kept(++serial, record));
    last++;
    while (entries.size() > capacity) {
      entries.removeFirst();
    }
  }

  /** Forgets what came after a tick of the latest run, if that tick is kept and passes a test. */
  synchronized boolean rollBack(long tick, Predicate<TickRecord> fits) {
    long undone = entries.isEmpty() ? -1 : entries.getLast().record().tick() - tick;
    TickRecord target = at(last - undone);
    if (target == null || target.tick() != tick || !fits.test(target)) {
      return false;
    }
    for (long i = 0; i <= undone; i++) {
      entries.removeLast();
    }
    entries.add(new Kept(++serial, target));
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

  synchronized @Nullable TickRecord at(long index) {
    if (index > last || index <= last - entries.size()) {
      return null;
    }
    Iterator<Kept> newest = entries.descendingIterator();
    for (long i = last; i > index; i--) {
      newest.next();
    }
    return newest.next().record();
  }

  /** Returns the records that were added after a serial, or null if none were. */
  synchronized @Nullable News since(long seen) {
    List<TickRecord> records = new ArrayList<>();
    for (Iterator<Kept> newest = entries.descendingIterator(); newest.hasNext(); ) {
      Kept entry = newest.next();
      if (entry.serial() <= seen) {
        break;
      }
      records.add(entry.record());
    }
    Collections.reverse(records);
    return records.isEmpty() ? null : new News(serial, last + 1 - entries.size(), last, records);
  }
}
