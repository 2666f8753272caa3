package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.run.Instance;

/** Where a {@link TickEncoder} puts its records. No method throws. */
public abstract sealed class Tape permits ClipTape, RingTape, StreamTape {
  /** Returns whether it still takes records. */
  public abstract boolean isOpen();

  /** Returns whether the next tick must be playable without those before it. */
  abstract boolean wantsKeyframe();

  /**
   * Takes the state of a machine whose tick is about to run, or that has stopped.
   *
   * @param jumped whether the state does not follow from the ticks before
   * @param newSends how many of the last sends in its queue to leave out, since the tick has them
   */
  abstract void keyframe(Instance machine, boolean jumped, int newSends);

  abstract void add(Bytes record);

  /** The records of one tick are complete. */
  abstract void endTick(boolean thrown);
}
