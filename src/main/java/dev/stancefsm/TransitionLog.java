package dev.stancefsm;

import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A listener that keeps the latest transitions, for an overlay or a bug report. Keeping them
 * allocates nothing. Use it on the thread that ticks its machines.
 */
public final class TransitionLog implements Listener<Object> {
  /**
   * One transition that was taken.
   *
   * @param tick the tick that took it
   * @param from the state that was left
   * @param to the target
   * @param transition what the file says of it
   */
  public record Entry(long tick, State from, State to, Transition transition) {
    /** Returns one line, such as {@code tick 12: Ground -> Jump (can_jump)}. */
    @Override
    public String toString() {
      String condition = transition.condition();
      return "tick "
          + tick
          + ": "
          + from
          + " -> "
          + to
          + (condition.isEmpty() ? "" : " (" + Words.plain(condition) + ")");
    }
  }

  private final long[] ticks;
  private final State[] froms;
  private final State[] tos;
  private final Transition[] transitions;
  private long count;

  /** The number of the oldest transition that has not been written over or forgotten. */
  private long first;

  /** Makes a log that keeps the last {@code capacity} transitions. */
  public TransitionLog(int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException("a log keeps at least 1 transition, not " + capacity);
    }
    ticks = new long[capacity];
    froms = new State[capacity];
    tos = new State[capacity];
    transitions = new Transition[capacity];
  }

  /** Returns a listener that keeps nothing, and hands on a line for each transition at once. */
  public static Listener<Object> printing(Consumer<String> lines) {
    return new Listener<>() {
      @Override
      public void onTransition(
          StateMachine<?> machine, Transition transition, State from, State to) {
        lines.accept(new Entry(machine.tickCount(), from, to, transition).toString());
      }
    };
  }

  @Override
  public void onTransition(StateMachine<?> machine, Transition transition, State from, State to) {
    int at = (int) (count++ % ticks.length);
    first = Math.max(first, count - ticks.length);
    ticks[at] = machine.tickCount();
    froms[at] = from;
    tos[at] = to;
    transitions[at] = transition;
  }

  /** Returns a new list of the transitions that are kept, oldest first. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (long i = first; i < count; i++) {
      int at = (int) (i % ticks.length);
      entries.add(new Entry(ticks[at], froms[at], tos[at], transitions[at]));
    }
    return entries;
  }

  /** Forgets every transition. */
  public void clear() {
    first = count;
  }

  /**
   * Forgets the transitions taken after a tick. Call it after restoring the machine to that tick,
   * since a restore tells listeners nothing.
   */
  public void forgetAfter(long tick) {
    while (count > first && ticks[(int) ((count - 1) % ticks.length)] > tick) {
      count--;
    }
  }

  /** Returns a line for each transition that is kept. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    for (Entry entry : entries()) {
      lines.add(entry.toString());
    }
    return String.join("\n", lines);
  }
}
