package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches a machine and turns each of its ticks into records. */
public final class TickEncoder implements Probe {
  private final Tape tape;
  private final TickShape tick = new TickShape();
  private final @Nullable TickShape[] slots = new TickShape[Format.SLOTS];
  private final Bytes record = new Bytes();

  /** What the game has touched since the last tick. However long a pause is, these do not grow. */
  private final BitSet sent = new BitSet();

  private final BitSet assigned = new BitSet();
  private final BitSet retuned = new BitSet();
  private final BitSet cancelled = new BitSet();

  /** By trigger, how many sends the game has queued since then. They are the last in the queue. */
  private int[] queued = {};

  /** The state is taken when the next tick begins, so that a run of restores costs nothing. */
  private boolean jumped = true;

  private boolean inTick;

  /** Whether a stop has been written since the last tick. */
  private boolean stopped;

  public TickEncoder(Tape tape) {
    this.tape = tape;
  }

  @Override
  public Depth depth() {
    return Depth.CALLS;
  }

  @Override
  public boolean isToldLast() {
    return true;
  }

  @Override
  public void replaced(Instance machine) {
    if (machine.phase() == StateCopy.Phase.STOPPED) {
      finished(machine);
    }
    inTick = false;
    jumped = true;
    forgetInputs();
    // No tick may follow a stop, so its state cannot wait for one.
    if (machine.phase() == StateCopy.Phase.STOPPED && !stopped && tape.isOpen()) {
      stopped = true;
      tape.keyframe(machine, true, 0);
    }
  }

  @Override
  public void retuned(Instance machine, Cell param) {
    retuned.set(param.index());
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    begin(machine, starting ? Entry.Run.START : Entry.Run.TICK);
  }

  @Override
  public void stopping(Instance machine) {
    begin(machine, Entry.Run.STOP);
  }

  private void begin(Instance machine, Entry.Run run) {
    if (!tape.isOpen()) {
      machine.detach(this);
      return;
    }
    if (jumped) {
      retuned.clear();
      cancelled.clear();
    }
    int newSends = 0;
    for (int count : queued) {
      newSends += count;
    }
    if (jumped || tape.wantsKeyframe()) {
      tape.keyframe(machine, jumped, newSends);
      jumped = false;
      for (TickShape shape : slots) {
        if (shape != null) {
          shape.clear();
        }
      }
    }
    tick.clear();
    inTick = true;
    stopped = false;
    addInputs(machine, newSends);
    forgetInputs();
    tick.code(Format.BEGIN, Format.RUNS.indexOf(run));
  }

  /** Adds what is left of all that the game has done since the last tick. */
  private void addInputs(Instance machine, int newSends) {
    for (int i = retuned.nextSetBit(0); i >= 0; i = retuned.nextSetBit(i + 1)) {
      Cell param = machine.layout().cell(Cell.Kind.PARAM, i);
      tick.code(machine.isOwn(param) ? Format.SET_PARAM : Format.RESET_PARAM, i);
      if (machine.isOwn(param)) {
        value(param, machine.paramBits(param));
      }
    }
    for (int i = assigned.nextSetBit(0); i >= 0; i = assigned.nextSetBit(i + 1)) {
      assigned(machine, i);
    }
    for (int i = cancelled.nextSetBit(0); i >= 0; i = cancelled.nextSetBit(i + 1)) {
      cancelled(machine, i);
    }
    for (int i = sent.nextSetBit(0); i >= 0; i = sent.nextSetBit(i + 1)) {
      sent(machine, i);
    }
    long[] queue = machine.waitingSends();
    for (int left = newSends; left > 0; left--) {
      int send = SendQueue.count(queue) - left;
      List<VarDef> fields =
          addSend(machine, SendQueue.trigger(queue, send), machine.ticksUntil(send));
      for (int i = 0; i < fields.size(); i++) {
        value(
            machine.layout().cell(Cell.Kind.FIELD, fields.get(i).index()),
            SendQueue.field(queue, send, i));
      }
    }
  }

  private void forgetInputs() {
    retuned.clear();
    assigned.clear();
    cancelled.clear();
    sent.clear();
    Arrays.fill(queued, 0);
  }

  @Override
  public void queued(Instance machine, int trigger, long ticks, long[] values) {
    if (inTick) {
      List<VarDef> fields = addSend(machine, trigger, ticks);
      for (int i = 0; i < fields.size(); i++) {
        value(machine.layout().cell(Cell.Kind.FIELD, fields.get(i).index()), values[i]);
      }
    } else {
      queued = trigger < queued.length ? queued : Arrays.copyOf(queued, trigger + 1);
      queued[trigger]++;
    }
  }

  /** Adds a send, and returns the fields whose values must follow. */
  private List<VarDef> addSend(Instance machine, int trigger, long ticks) {
    tick.code(Format.QUEUE, trigger);
    tick.value(Double.doubleToLongBits((double) ticks), null);
    return machine.model().triggers().get(trigger).fields();
  }

  @Override
  public void cancelled(Instance machine, int trigger) {
    if (inTick) {
      tick.code(Format.CANCEL, trigger);
    } else {
      cancelled.set(trigger);
      sent.clear(trigger);
      if (trigger < queued.length) {
        queued[trigger] = 0;
      }
    }
  }

  @Override
  public void sent(Instance machine, int trigger) {
    if (inTick) {
      tick.code(Format.SEND, trigger);
    } else {
      sent.set(trigger);
    }
  }

  @Override
  public void assigned(Instance machine, int variable) {
    if (inTick) {
      tick.code(Format.ASSIGN, variable);
      value(machine.layout().cell(Cell.Kind.VAR, variable), machine.varBits(variable));
    } else {
      assigned.set(variable);
    }
  }

  private void value(Cell cell, long bits) {
    tick.value(
        cell.type() == Cell.Type.BOOLEAN ? bits(bits != 0) : bits,
        cell.type() == Cell.Type.WORD ? cell.words().get((int) bits) : null);
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    passed(Format.ENTER, state);
  }

  @Override
  public void exited(Instance machine, StateDef state) {
    passed(Format.EXIT, state);
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    passed(Format.TAKE, to);
  }

  private void passed(int kind, StateDef state) {
    if (inTick) {
      tick.code(kind, state.id());
    }
  }

  @Override
  public void called(
      Instance machine, Signature name, Arguments arguments, double number, String text) {
    if (!inTick) {
      return;
    }
    tick.code(Format.CALL, arguments.site().callback());
    List<ValueType> parameters = name.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      switch (parameters.get(i)) {
        case BOOLEAN -> tick.value(bits(arguments.bool(i)), null);
        case NUMBER -> tick.value(Double.doubleToLongBits(arguments.number(i)), null);
        case TEXT -> tick.value(0, arguments.text(i));
      }
    }
    switch (name.kind()) {
      case PREDICATE -> tick.value(bits(number != 0), null);
      case NUMBER -> tick.value(Double.doubleToLongBits(number), null);
      case TEXT, SWITCHER -> tick.value(0, text);
      case ACTION, SENSOR -> {}
    }
  }

  @Override
  public void finished(Instance machine) {
    if (inTick) {
      write((int) Checksums.ofState(machine.core()), false);
    }
  }

  @Override
  public void failed(Instance machine, Failure failure) {
    if (inTick) {
      tape.add(record.clear().one(Format.THROWN).text(String.valueOf(failure.getMessage())));
      write(0, true);
    }
  }

  private void write(int checksum, boolean thrown) {
    inTick = false;
    int slot = tick.slot();
    TickShape last = slots[slot];
    if (last == null) {
      last = new TickShape();
      slots[slot] = last;
    }
    if (!last.hasCodesOf(tick)) {
      last.become(tick, record.clear().one(Format.SHAPE).number(slot));
      tape.add(record);
    }
    last.update(tick, record.clear().one(Format.TICK + slot).two(checksum));
    tape.add(record);
    tape.endTick(thrown);
  }

  private static long bits(boolean value) {
    return value ? Format.TRUE : 0;
  }
}
