package dev.stancefsm.internal.run.recording;

import java.util.List;

/**
 * The bytes of a recording: the line {@code stance recording 3}, then records. A record is its
 * length, that many bytes, of which the first tells its kind, and the low 16 bits of the CRC-32 of
 * all records' lengths and bytes so far. Numbers and texts are as {@link Bytes} writes them.
 *
 * <p>Ticks repeat themselves, so the order of what happens in one, its shape, is stored once and
 * given a slot. A tick names its slot, and holds only the values that differ from those of the
 * slot's last tick.
 */
final class Format {
  static final String MAGIC = "stance recording ";

  /** Format 2 has the same records, but was made under {@link Semantics#OLD_RECORDING}. */
  static final int VERSION = 3;

  /** Files (name, text), overridden params (name, text), then the game's signatures. */
  static final int DEFINITION = 1;

  /**
   * A save, which the machine takes on. One follows each definition, before any tick, and one
   * follows each stop.
   */
  static final int STATE = 2;

  /** A slot, then codes to the record's end. The slot's values become 0 and empty text. */
  static final int SHAPE = 3;

  /** The message of the exception that cut the next tick short. */
  static final int THROWN = 4;

  /** A run of marks that occurs nowhere else. A recording without it was cut short. */
  static final int END = 5;

  /**
   * Plus a slot. The low 16 bits of the checksum after the tick, then for each changed value: how
   * many are passed over, and either the text or the reversed bits of old XOR new.
   */
  static final int TICK = 128;

  static final int SLOTS = 128;
  static final int END_MARK = 0xFF;
  static final int END_MARKS = 12;

  /** A code is one of the following kinds, with an index above it. */
  static final int KIND_BITS = 4;

  /** Format 1 has the kinds up to {@link #TAKE} and no stop, and is otherwise format 2. */
  static final int KIND_BITS_OF_FORMAT_1 = 3;

  /**
   * Divides what the game did before a tick from the tick itself, by its place in {@link #RUNS}.
   */
  static final int BEGIN = 0;

  static final List<Entry.Run> RUNS = List.of(Entry.Run.TICK, Entry.Run.START, Entry.Run.STOP);

  /** A call that returned, by its signature. Its values are the arguments, then any answer. */
  static final int CALL = 1;

  /** The game sent a trigger. Inside a tick, it did so in the callback whose code comes next. */
  static final int SEND = 2;

  /** Likewise, the game wrote a var. It has one value; a listed word is text. */
  static final int ASSIGN = 3;

  static final int ENTER = 4;
  static final int EXIT = 5;

  /** A transition was taken, by its target. */
  static final int TAKE = 6;

  /** Before a tick, the game set a param, by its place among those that are not text. One value. */
  static final int SET_PARAM = 7;

  /** Before a tick, the game had a param follow the definition again. */
  static final int RESET_PARAM = 8;

  /**
   * A send that is delivered or delayed. Its values are the ticks until it is due, then its fields.
   */
  static final int QUEUE = 9;

  /** The game dropped a trigger's waiting sends. */
  static final int CANCEL = 10;

  /** The bits of true: reversed, they take one byte. A number's are those of its double. */
  static final long TRUE = Long.MIN_VALUE;

  private Format() {}
}
