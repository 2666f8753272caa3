package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.save.BadSave;
import dev.stancefsm.internal.run.save.SnapshotFormat;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;

/**
 * A reusable copy of one machine's whole state, for rollback. It fits the definition that made it,
 * and any other load of the same text and params. Nothing here allocates, unless it throws. Not
 * thread-safe.
 */
public final class Snapshot {
  private final SnapshotFormat format;
  private final StateCopy copy;
  private boolean empty = true;

  Snapshot(GameExecutable<?> executable) {
    this.format = executable.snapshotFormat();
    this.copy = new StateCopy(executable);
  }

  /** Returns whether no machine has been saved to it yet, and no bytes read. */
  public boolean isEmpty() {
    return empty;
  }

  /** Returns the tick count of the machine that it holds. */
  public long tickCount() {
    requireFull();
    return copy.slots[Layout.TICK];
  }

  /** Returns whether it can be used with the machines of a definition. */
  public boolean fits(Definition<?> definition) {
    return format.fits(definition.executable());
  }

  /**
   * Returns how many bytes {@link #writeTo} writes. That is the same for all of a definition,
   * unless the machine that it holds has params of its own, or sends that wait in its queue.
   */
  public int byteSize() {
    return format.byteSize(copy);
  }

  /**
   * Writes it at a buffer's position, and advances that. The buffer's byte order makes no
   * difference.
   *
   * @throws BufferOverflowException if there is too little room; nothing is written
   */
  public void writeTo(ByteBuffer buffer) {
    requireFull();
    format.write(copy, buffer);
  }

  /**
   * Reads what {@link #writeTo} wrote at a buffer's position, and advances that.
   *
   * @throws SaveException if the bytes are cut short, damaged, newer or another definition's; then
   *     neither the snapshot nor the buffer has changed
   */
  public void readFrom(ByteBuffer buffer) {
    try {
      format.read(buffer, copy);
    } catch (BadSave bad) {
      throw new SaveException(bad);
    }
    empty = false;
  }

  void take(StateMachine<?> machine) {
    requireFit(machine);
    copy.takeFrom(machine);
    empty = false;
  }

  void give(StateMachine<?> machine) {
    requireFit(machine);
    requireFull();
    copy.restore(machine);
  }

  private void requireFit(StateMachine<?> machine) {
    if (!format.fits(machine.executable())) {
      throw new SaveException(format.misfit(machine.executable()));
    }
  }

  private void requireFull() {
    if (empty) {
      throw new IllegalStateException("the snapshot is empty; save a machine to it first");
    }
  }
}
