package dev.stancefsm.replay;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.RingTape;
import dev.stancefsm.internal.run.recording.StreamTape;
import dev.stancefsm.internal.run.recording.Tape;
import dev.stancefsm.internal.run.recording.TickEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;

/**
 * Records all that a game answers, sends, sets and picks for one machine, so that {@code stance
 * replay} can play it again with no game. It may be attached at any time, and records from the next
 * tick (or the start) on, through restores, loads, stops, resets and hot reloads.
 *
 * <p>Use it on the machine's thread. Attaching allocates; an ordinary tick does not, once the
 * buffers have grown. If writing fails, the recorder logs a warning and stops, and the game plays
 * on: see {@link #failure}.
 */
public final class Recorder implements Closeable {
  private final Instance machine;
  private final Tape tape;
  private final TickEncoder encoder;

  private Recorder(Instance machine, Tape tape) {
    this.machine = machine;
    this.tape = tape;
    this.encoder = new TickEncoder(tape);
    if (tape.isOpen()) {
      machine.attach(encoder);
    }
  }

  /**
   * Records into a file, replacing what it held. See {@link #toStream}.
   *
   * @throws IOException if the file cannot be made
   */
  public static Recorder toFile(StateMachine<?> machine, Path file) throws IOException {
    return toStream(Objects.requireNonNull(machine), Files.newOutputStream(file));
  }

  /**
   * Records into a stream, which {@link #close} closes. It is written and flushed on the machine's
   * thread, after each quarter of a second of ticks and when game code throws.
   */
  public static Recorder toStream(StateMachine<?> machine, OutputStream stream) {
    Instance instance = Instance.of(machine);
    return new Recorder(instance, new StreamTape(instance.model(), Objects.requireNonNull(stream)));
  }

  /**
   * Keeps the last seconds of ticks in memory, and up to one second more, for {@link #writeTo}.
   *
   * @throws IllegalArgumentException unless {@code seconds} is finite and more than 0
   */
  public static Recorder keepingLast(StateMachine<?> machine, double seconds) {
    if (!Double.isFinite(seconds) || seconds <= 0) {
      throw new IllegalArgumentException(
          "a recorder keeps a finite number of seconds above 0, not " + seconds);
    }
    Instance instance = Instance.of(machine);
    return new Recorder(instance, new RingTape(instance.model(), seconds));
  }

  /**
   * Writes the whole ticks that a recorder from {@link #keepingLast} holds, also after it has been
   * closed. Recording goes on. The file is replaced only once all is written. Allocates.
   *
   * @throws IllegalStateException if this recorder streams, and so keeps nothing
   */
  public void writeTo(Path file) throws IOException {
    RingTape ring = ring();
    Path part = file.resolveSibling(file.getFileName() + ".part");
    try {
      try (OutputStream stream = Files.newOutputStream(part)) {
        ring.writeTo(stream);
      }
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /** Does as {@link #writeTo(Path)} does, to a stream that it flushes and leaves open. */
  public void writeTo(OutputStream stream) throws IOException {
    ring().writeTo(stream);
  }

  /**
   * Hands every whole tick to the stream now, as when the game pauses. It does nothing for a
   * recorder from {@link #keepingLast}.
   *
   * @throws IOException if writing fails, or has failed
   */
  public void flush() throws IOException {
    if (tape instanceof StreamTape stream) {
      stream.flush();
      throwFailure();
    }
  }

  /**
   * Returns why the recorder stopped, if writing has failed. What was written before still plays.
   */
  public Optional<IOException> failure() {
    return Optional.ofNullable(tape instanceof StreamTape stream ? stream.failure() : null);
  }

  /**
   * Stops recording, and finishes and closes the file or stream. A tick that is still running is
   * left out. Allocates.
   *
   * @throws IOException if writing fails, or has failed
   */
  @Override
  public void close() throws IOException {
    machine.detach(encoder);
    if (tape instanceof StreamTape stream) {
      stream.close();
      throwFailure();
    }
  }

  private void throwFailure() throws IOException {
    Optional<IOException> failure = failure();
    if (failure.isPresent()) {
      throw new IOException("the recording is incomplete: " + failure.get(), failure.get());
    }
  }

  private RingTape ring() {
    if (tape instanceof RingTape ring) {
      return ring;
    }
    throw new IllegalStateException(
        "this recorder streams and keeps nothing; use Recorder.keepingLast to write on demand");
  }
}
