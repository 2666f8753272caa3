package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.run.recording.Clip;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A machine's latest ticks, as clips for a {@link Replayer}, under consecutive indexes: tick
 * numbers start again at a reset, and the ticks before a respawn are often the ones of interest.
 *
 * <p>Readers take what they lack, so nothing queues up for a slow one. Thread-safe, and its lock is
 * never held for more than a copy.
 */
final class KeptTicks {
  private static final int KEPT_SECONDS = 60;
  private static final Pattern REWIND = Pattern.compile("rewound from tick (\\d+) to \\d+");

  /**
   * The first so many ticks of a clip.
   *
   * @param standing whether it stands for the clip's state, which no tick that was seen led to
   * @param mark what was done to the machine just before, or empty
   */
  record Stretch(Clip clip, long first, int count, boolean standing, String mark) {}

  /**
   * The ticks from one index to another, in stretches that may begin earlier.
   *
   * @param serial what to ask from next time
   * @param first the oldest index that is kept
   */
  record Excerpt(long serial, long first, long from, long to, List<Stretch> stretches) {}

  /** A stretch that may still grow, or be cut short by a rollback. */
  private static final class Kept {
    static final int HEADERS = 256;

    final Stretch start;
    final long firstTick;

    /** That of its first tick. Serials are never used again, so a replaced tick is news. */
    final long firstSerial;

    /** For each tick, a hash of the states that it left active. */
    short[] states = new short[1];

    int count;
    int bytes;

    Kept(Stretch start, long firstTick, long firstSerial) {
      this.start = start;
      this.firstTick = firstTick;
      this.firstSerial = firstSerial;
    }

    long last() {
      return start.first() + count - 1;
    }

    Stretch stretch() {
      return new Stretch(start.clip(), start.first(), count, start.standing(), start.mark());
    }
  }

  private final Deque<Kept> kept = new ArrayDeque<>();
  private final int leastTicks;
  private long mostBytes = Long.MAX_VALUE;
  private long bytes;
  private long serial;
  private long first;
  private long last = -1;
  private String mark = "";

  /** That of a tick that the last rollback undid. */
  private String cutMark = "";

  /** Keeps so many ticks, or a minute's worth if that is more, as far as its memory allows. */
  KeptTicks(int leastTicks) {
    this.leastTicks = leastTicks;
  }

  /** Adds a clip's newest tick, or its state. A start takes the place of one right before it. */
  synchronized void add(Clip clip, boolean standing, long tick, int states) {
    if (kept.isEmpty() || kept.getLast().start.clip() != clip) {
      if (tick == 0 && lastTick() == 0) {
        mark = mark.isEmpty() ? kept.getLast().start.mark() : mark;
        cutAfter(last - 1);
      }
      kept.add(new Kept(new Stretch(clip, last + 1, 0, standing, mark), tick, serial + 1));
      mark = "";
    }
    Kept newest = kept.getLast();
    if (newest.count == newest.states.length) {
      newest.states = Arrays.copyOf(newest.states, 2 * newest.count);
    }
    newest.states[newest.count++] = (short) states;
    bytes -= newest.bytes;
    newest.bytes = Kept.HEADERS + clip.bytes() + Short.BYTES * newest.states.length;
    bytes += newest.bytes;
    serial++;
    last++;
    first = Math.max(first, last - Math.max(leastTicks, KEPT_SECONDS * clip.machine().tickRate()));
    trim();
  }

  /** Has the next tick say what was done to the machine before it, unless it says so already. */
  synchronized void mark(String what) {
    mark = mark.isEmpty() ? what : mark;
  }

  /** Marks a rewind. One that follows another, as while a key is held, is a part of the same. */
  synchronized void rewound(long from, long to) {
    long first = from;
    for (String earlier : List.of(mark, cutMark)) {
      Matcher rewind = REWIND.matcher(earlier);
      first = rewind.matches() ? Math.max(first, Long.parseLong(rewind.group(1))) : first;
    }
    cutMark = "";
    mark =
        mark.isEmpty() || REWIND.matcher(mark).matches()
            ? "rewound from tick " + first + " to " + to
            : mark;
  }

  /** Forgets what came after a tick of the latest run, if that is kept and had the same states. */
  synchronized boolean rollBack(long tick, int states) {
    long index = last - (lastTick() - tick);
    for (Iterator<Kept> newest = kept.descendingIterator(); index >= first && index <= last; ) {
      Kept each = newest.next();
      int offset = (int) (index - each.start.first());
      if (offset >= 0) {
        boolean same = each.firstTick + offset == tick && each.states[offset] == (short) states;
        if (same) {
          cutAfter(index);
        }
        return same;
      }
    }
    return false;
  }

  private void cutAfter(long index) {
    cutMark = "";
    while (!kept.isEmpty() && kept.getLast().start.first() > index) {
      cutMark = REWIND.matcher(cutMark).matches() ? cutMark : kept.getLast().start.mark();
      bytes -= kept.removeLast().bytes;
    }
    if (!kept.isEmpty()) {
      kept.getLast().count = (int) (index + 1 - kept.getLast().start.first());
    }
    last = index;
    serial++;
  }

  /**
   * Drops the oldest clips, now and from now on, to stay within a size. The newest always stays.
   */
  synchronized void limit(long mostBytes) {
    this.mostBytes = mostBytes;
    trim();
  }

  private void trim() {
    while (kept.size() > 1 && (bytes > mostBytes || kept.getFirst().last() < first)) {
      bytes -= kept.removeFirst().bytes;
      first = Math.max(first, kept.getFirst().start.first());
    }
  }

  synchronized void clear() {
    cutAfter(-1);
    first = 0;
    mark = "";
    cutMark = "";
  }

  synchronized long bytes() {
    return bytes;
  }

  synchronized long first() {
    return first;
  }

  synchronized long last() {
    return last;
  }

  /** Returns the number of the newest tick, or -1. */
  synchronized long lastTick() {
    return kept.isEmpty() ? -1 : kept.getLast().firstTick + kept.getLast().count - 1;
  }

  /** Returns one tick after the clip before its own, which tells when a trigger was last sent. */
  synchronized Excerpt at(long index) throws Declined {
    if (index < first || index > last) {
      throw new Declined("That tick is not kept.");
    }
    List<Stretch> all = stretches(first, index);
    return new Excerpt(
        serial, first, index, index, all.subList(Math.max(0, all.size() - 2), all.size()));
  }

  /**
   * Returns the ticks that came after a serial, and at least the newest; null if nothing is new.
   */
  synchronized @Nullable Excerpt since(long seen) {
    if (seen == serial || kept.isEmpty()) {
      return null;
    }
    long from = last;
    for (Kept each : kept) {
      if (each.firstSerial + each.count - 1 > seen) {
        from = Math.max(first, each.start.first() + Math.max(0, seen + 1 - each.firstSerial));
        break;
      }
    }
    return new Excerpt(serial, first, from, last, stretches(from, last));
  }

  private List<Stretch> stretches(long from, long to) {
    return kept.stream()
        .filter(each -> each.last() >= from && each.start.first() <= to)
        .map(Kept::stretch)
        .toList();
  }
}
