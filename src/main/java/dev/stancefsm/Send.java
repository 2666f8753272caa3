package dev.stancefsm;

/**
 * A send in the making, from {@link StateMachine#prepare}. Any number may be in the making at once.
 * One that has been sent is used again, so do not keep it; that is why the usual send allocates
 * nothing.
 *
 * <p>A field that is unknown, of another type, or given a word that it does not list throws {@link
 * IllegalArgumentException}, and nothing is sent. A field that is not given has its default.
 */
public interface Send {
  /** Gives a numeric field. */
  Send with(String field, double value);

  /** Gives a field that is true or false. */
  Send with(String field, boolean value);

  /** Gives a field that lists its words. */
  Send with(String field, String word);

  /**
   * Makes it due in so many seconds, rounded up to whole ticks and at least one.
   *
   * @throws IllegalArgumentException if the time is NaN
   */
  Send after(double seconds);

  /**
   * Puts it in the machine's queue.
   *
   * @throws IllegalStateException if 10,000 sends are waiting, this one has been sent, or the
   *     machine has been migrated or reloaded since it was begun
   */
  void send();
}
