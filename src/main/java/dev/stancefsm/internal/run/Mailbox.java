package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One machine's sends on their way: in the making, waiting, and being delivered. A machine gets one
 * with its first send that is more than a bit.
 */
final class Mailbox {
  final SendQueue waiting = new SendQueue();

  private final Instance machine;

  /**
   * What came while the machine awaited its turn among others. In place of the time at which it is
   * due, each has its delay in ticks, or {@link #CANCEL}.
   */
  private final SendQueue early = new SendQueue();

  static final long CANCEL = 0;

  /** The send that the game began last, and one that was still in the making by then. */
  private @Nullable SendDraft draft;

  private @Nullable SendDraft interrupted;

  /** The fields of a send that is made in one call, and so needs no draft. */
  private long[] defaults = {};

  Mailbox(Instance machine) {
    this.machine = machine;
    clear();
  }

  void clear() {
    waiting.clear(machine.executable().sendWidth());
    early.clear(machine.executable().sendWidth());
  }

  /**
   * Two drafts can be open and no more, since nothing tells an open one from one that is dropped.
   */
  SendDraft prepare(int trigger) {
    if (draft == null || draft.trigger != SendDraft.SENT) {
      SendDraft other = interrupted != null ? interrupted : machine.executable().newDraft(machine);
      interrupted = draft;
      draft = other;
    }
    draft.begin(trigger, trigger < 0 ? draft.fields : defaultFields(trigger, draft.fields));
    return draft;
  }

  long[] defaultFields(int trigger) {
    defaults = defaultFields(trigger, defaults);
    return defaults;
  }

  /** Puts the defaults in an array, or in a new one if that is too short. */
  private long[] defaultFields(int trigger, long[] room) {
    List<VarDef> declared = machine.model().triggers().get(trigger).fields();
    long[] fields = room.length < declared.size() ? new long[declared.size()] : room;
    for (int i = 0; i < declared.size(); i++) {
      fields[i] = machine.startingBits(declared.get(i));
    }
    return fields;
  }

  /** Adds a send that is due in so many ticks. Its fields begin at a place in an array. */
  void add(int trigger, long ticks, long[] fields, int first) {
    requireRoom(trigger);
    Clock clock = machine.layout().sendClock();
    long due = machine.slots()[clock.slot()] + Ticks.inUnits(ticks, clock.unit());
    waiting.add(trigger, due, fields, first, fieldCount(trigger));
  }

  /** Keeps a send or a cancel until the machine has had its turn. */
  void hold(int trigger, long ticks, long[] fields) {
    requireRoom(trigger);
    early.add(trigger, ticks, fields, 0, ticks == CANCEL ? 0 : fieldCount(trigger));
  }

  void release() {
    int count = early.count();
    early.dropLast(count);
    for (int send = 0; send < count; send++) {
      int trigger = early.trigger(send);
      long[] fields = defaultFields(trigger);
      for (int place = 0; place < fieldCount(trigger); place++) {
        fields[place] = early.field(send, place);
      }
      if (early.due(send) == CANCEL) {
        machine.cancel(trigger);
      } else {
        machine.send(trigger, early.due(send), fields);
      }
    }
  }

  private void requireRoom(int trigger) {
    if (waiting.countWaiting() + early.count() >= SendQueue.MOST) {
      throw new IllegalStateException(
          "machine "
              + Words.quote(machine.model().name())
              + " cannot be sent "
              + Words.quote(machine.model().triggers().get(trigger).name())
              + ", since "
              + SendQueue.MOST
              + " sends are waiting; tick it, or cancel some");
    }
  }

  /**
   * Lets the sends that are due in the next tick arrive, and returns whether any is to be
   * delivered.
   */
  boolean arrive() {
    Layout layout = machine.layout();
    long[] slots = machine.slots();
    if (!waiting.arrive(slots[layout.sendClock().slot()] + layout.sendClock().unit())) {
      return false;
    } else if (layout.fieldsBefore() != Layout.NONE) {
      System.arraycopy(
          slots, layout.field(0), slots, layout.fieldsBefore(), machine.model().fields().size());
    }
    boolean delivers = false;
    for (int send = 0; send < waiting.count(); send++) {
      if (waiting.hasArrived(send)) {
        show(send, Layout.waitingBit(waiting.trigger(send)));
        delivers |= layout.isDelivered(waiting.trigger(send));
      }
    }
    if (!delivers) {
      waiting.dropArrived();
    }
    return delivers;
  }

  /** Undoes the arrival of the sends of a trigger that is delivered. */
  void putBack(int trigger) {
    waiting.putBack(trigger);
    int first = machine.executable().firstField(trigger);
    Layout layout = machine.layout();
    System.arraycopy(
        machine.slots(),
        layout.fieldsBefore() + first - layout.field(0),
        machine.slots(),
        first,
        fieldCount(trigger));
  }

  /** Makes the next send's trigger true, with its fields. Returns the trigger, or -1 at the end. */
  int deliver() {
    for (int send = waiting.nextArrival(); send >= 0; send = waiting.nextArrival()) {
      int trigger = waiting.trigger(send);
      if (machine.layout().isDelivered(trigger)) {
        show(send, Layout.trueBit(trigger));
        return trigger;
      }
    }
    waiting.dropArrived();
    return -1;
  }

  /** Sets a bit of an arrived send's trigger, and puts its fields in their slots. */
  private void show(int send, long bit) {
    int trigger = waiting.trigger(send);
    long[] slots = machine.slots();
    slots[Layout.triggerSlot(trigger)] |= bit;
    for (int place = 0; place < fieldCount(trigger); place++) {
      slots[machine.executable().firstField(trigger) + place] = waiting.field(send, place);
    }
  }

  private int fieldCount(int trigger) {
    return machine.executable().firstField(trigger + 1) - machine.executable().firstField(trigger);
  }
}
