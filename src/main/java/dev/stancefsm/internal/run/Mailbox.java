package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One machine's sends on their way: in the making, waiting, and being delivered. A machine gets one
 * with its first send that is more than a bit.
 */
final class Mailbox {
  final SendQueue waiting = new SendQueue();

  private final Instance machine;

  /** Those that have arrived in this tick, and how many of them have been handed on. */
  private final SendQueue arrived = new SendQueue();

  private int delivered;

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
    if (waiting.count() == SendQueue.MOST) {
      throw new IllegalStateException(
          "machine "
              + Words.quote(machine.model().name())
              + " cannot be sent "
              + Words.quote(machine.model().triggers().get(trigger).name())
              + ", since "
              + SendQueue.MOST
              + " sends are waiting; tick it, or cancel some");
    }
    waiting.add(trigger, machine.tickCount() + ticks, fields, first, fieldCount(trigger));
  }

  /** Lets the sends that are due in the next tick arrive, and returns whether there were any. */
  boolean arrive() {
    arrived.clear(machine.executable().sendWidth());
    delivered = 0;
    waiting.moveDue(machine.tickCount() + 1, arrived);
    for (int send = 0; send < arrived.count(); send++) {
      show(send, Layout.waitingBit(arrived.trigger(send)));
    }
    return arrived.count() > 0;
  }

  /** Makes the next send's trigger true, with its fields. Returns the trigger, or -1 at the end. */
  int deliver() {
    while (delivered < arrived.count()) {
      int send = delivered++;
      int trigger = arrived.trigger(send);
      if (machine.layout().isDelivered(trigger)) {
        show(send, Layout.trueBit(trigger));
        return trigger;
      }
    }
    return -1;
  }

  /** Sets a bit of an arrived send's trigger, and puts its fields in their slots. */
  private void show(int send, long bit) {
    int trigger = arrived.trigger(send);
    long[] slots = machine.slots();
    slots[Layout.triggerSlot(trigger)] |= bit;
    for (int place = 0; place < fieldCount(trigger); place++) {
      slots[machine.executable().firstField(trigger) + place] = arrived.field(send, place);
    }
  }

  private int fieldCount(int trigger) {
    return machine.executable().firstField(trigger + 1) - machine.executable().firstField(trigger);
  }
}
