package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.SendQueue;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a machine's ticks into {@link Clip}s, and leaves it to a listener which to keep. */
public final class ClipTape extends Tape {
  /** A clip is short, since to see its last tick one must play all the others. */
  private static final int MAX_TICKS = 128;

  private static final int ENOUGH_BYTES = 3500;

  private final Consumer<Clip> listener;
  private @Nullable Clip clip;
  private int ticks;

  /** The listener is given the latest clip each time that a tick has been added to it. */
  public ClipTape(Consumer<Clip> listener) {
    this.listener = listener;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  boolean wantsKeyframe() {
    return ticks == MAX_TICKS || clip().recordedBytes() >= ENOUGH_BYTES;
  }

  @Override
  void keyframe(Instance machine, boolean jumped, int newSends) {
    clip = new Clip(machine);
    SendQueue.dropLast(clip.state().sends, newSends);
    ticks = 0;
  }

  @Override
  void add(Bytes record) {
    clip().add(record);
  }

  @Override
  void endTick(boolean thrown) {
    ticks++;
    listener.accept(clip());
  }

  private Clip clip() {
    return Objects.requireNonNull(clip);
  }
}
