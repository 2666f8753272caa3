package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;

/**
 * A machine's sends, from sending to delivery. Those that are more than a bit wait in a {@link
 * SendQueue} in its slots, which spills into an array of its own while it is too long for them.
 */
public final class Sends {
  static final byte NONE = 0;
  static final byte IN_SLOTS = 1;
  private static final byte SPILLED = 2;

  private Sends() {}

  /** Sends a trigger for the next tick, with the defaults of any fields. */
  public static void send(MachineCore machine, int trigger) {
    if (machine.layout().isDelivered(trigger) || machine.status == MachineCore.AWAITING_TURN) {
      prepare(machine, trigger).send();
    } else if (machine.status != MachineCore.STOPPED) {
      machine.slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
      for (Probe probe : machine.wiring.probes) {
        probe.sent(Instance.of(machine), trigger);
      }
    }
  }

  /** Sends a trigger that is due in so many ticks, with all its fields as slots would hold them. */
  static void send(MachineCore machine, int trigger, long ticks, long[] fields) {
    if (machine.status == MachineCore.AWAITING_TURN) {
      GroupTick.hold(machine, trigger, ticks, fields);
    } else if (ticks == 1 && !machine.layout().isDelivered(trigger)) {
      send(machine, trigger);
    } else if (machine.status != MachineCore.STOPPED) {
      add(machine, trigger, ticks, fields, 0);
      for (Probe probe : machine.wiring.probes) {
        probe.queued(Instance.of(machine), trigger, ticks, fields);
      }
    }
  }

  /** Queues what the machine sends itself, with its fields from a slot on. */
  static void sendOwn(MachineCore machine, int trigger, int firstSlot) {
    try {
      add(machine, trigger, 1, machine.slots, firstSlot);
    } catch (IllegalStateException full) {
      Position declared = machine.wiring.model().triggers().get(trigger).position();
      throw Fault.at(full, Site.outsideTheGame(Site.SEND, declared, -1));
    }
  }

  /** Begins a draft for a trigger; a negative one sends nothing. */
  public static SendDraft prepare(MachineCore machine, int trigger) {
    return SendDraft.begin(machine, trigger);
  }

  private static void add(MachineCore machine, int trigger, long ticks, long[] fields, int first) {
    requireRoom(machine, trigger);
    Executable executable = machine.wiring.executable;
    if (machine.queue == NONE && executable.queueSlots() > 0) {
      machine.queue = IN_SLOTS;
      SendQueue.emptied(machine.slots, executable.sendWidth());
    }
    if (machine.queue == NONE) {
      spill(machine, SendQueue.emptied(Instance.of(machine).spill, executable.sendWidth()));
    } else if (machine.queue == IN_SLOTS && !fits(SendQueue.count(machine.slots) + 1, executable)) {
      spill(machine, SendQueue.copy(machine.slots, Instance.of(machine).spill));
    }
    Clock clock = machine.layout().sendClock();
    long due = machine.slots[clock.slot()] + Ticks.inUnits(ticks, clock.unit());
    long[] queue =
        SendQueue.add(
            waiting(machine), trigger, due, fields, first, executable.fieldCount(trigger));
    if (machine.queue == SPILLED) {
      spill(machine, queue);
    }
  }

  private static boolean fits(int sends, Executable executable) {
    return SendQueue.words(sends, executable.sendWidth()) <= executable.queueSlots();
  }

  private static void spill(MachineCore machine, long[] queue) {
    Instance.of(machine).spill = queue;
    machine.queue = SPILLED;
  }

  static void requireRoom(MachineCore machine, int trigger) {
    if (SendQueue.countWaiting(waiting(machine)) + SendQueue.count(GroupTick.held(machine))
        >= SendQueue.MAX) {
      Model model = machine.wiring.model();
      throw new IllegalStateException(
          "machine "
              + Words.quote(model.name())
              + " cannot be sent "
              + Words.quote(model.triggers().get(trigger).name())
              + ", since "
              + SendQueue.MAX
              + " sends are waiting; tick it, or cancel some");
    }
  }

  /** Returns the queue, until the next send. */
  static long[] waiting(MachineCore machine) {
    return machine.queue == NONE
        ? SendQueue.NONE
        : machine.queue == IN_SLOTS ? machine.slots : Instance.of(machine).spill;
  }

  /** Drops a trigger's waiting sends. Those that have arrived in this tick are still delivered. */
  public static void cancel(MachineCore machine, int trigger) {
    if (machine.status == MachineCore.AWAITING_TURN) {
      GroupTick.hold(machine, trigger, GroupTick.CANCEL, machine.slots);
      return;
    }
    machine.slots[Layout.triggerSlot(trigger)] &= ~Layout.waitingBit(trigger);
    if (machine.queue != NONE) {
      SendQueue.cancel(waiting(machine), trigger);
      noteIfEmpty(machine);
    }
    for (Probe probe : machine.wiring.probes) {
      probe.cancelled(Instance.of(machine), trigger);
    }
  }

  static void clear(MachineCore machine) {
    machine.queue = NONE;
    machine.receiving = false;
    long[] held = GroupTick.held(machine);
    SendQueue.dropLast(held, SendQueue.count(held));
  }

  /** Gives a machine that has no sends a copy of some. */
  static void restore(MachineCore machine, long[] sends) {
    int count = SendQueue.count(sends);
    if (count > 0 && fits(count, machine.wiring.executable)) {
      machine.queue = IN_SLOTS;
      SendQueue.copy(sends, machine.slots);
    } else if (count > 0) {
      spill(machine, SendQueue.copy(sends, Instance.of(machine).spill));
    }
  }

  /** Lets the sends that are due in the next tick arrive. */
  static void arrive(MachineCore machine) {
    Layout layout = machine.layout();
    long[] slots = machine.slots;
    long[] queue = waiting(machine);
    if (!SendQueue.arrive(queue, slots[layout.sendClock().slot()] + layout.sendClock().unit())) {
      return;
    } else if (layout.fieldsBefore() != Layout.NONE) {
      int fields = machine.wiring.model().fields().size();
      System.arraycopy(slots, layout.field(0), slots, layout.fieldsBefore(), fields);
    }
    for (int send = 0; send < SendQueue.count(queue); send++) {
      if (SendQueue.hasArrived(queue, send)) {
        int trigger = SendQueue.trigger(queue, send);
        show(machine, queue, send, Layout.waitingBit(trigger));
        machine.receiving |= layout.isDelivered(trigger);
      }
    }
    if (!machine.receiving) {
      dropArrived(machine);
    }
  }

  /** Undoes the arrival of a trigger's sends. */
  static void postpone(MachineCore machine, int trigger) {
    Layout layout = machine.layout();
    long[] slots = machine.slots;
    slots[Layout.triggerSlot(trigger)] &= ~Layout.trueBit(trigger);
    if (layout.isDelivered(trigger)) {
      SendQueue.putBack(waiting(machine), trigger);
      int first = machine.wiring.executable.firstField(trigger);
      int before = layout.fieldsBefore() + first - layout.field(0);
      System.arraycopy(slots, before, slots, first, machine.wiring.executable.fieldCount(trigger));
    } else {
      slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
    }
    for (Probe probe : machine.wiring.probes) {
      probe.postponed(Instance.of(machine), trigger);
    }
  }

  /**
   * Makes the next send's trigger true, with its fields, and puts it in a slot; false at the end.
   */
  static boolean deliverNext(MachineCore machine, int slot) {
    long[] queue = waiting(machine);
    for (int send = SendQueue.nextArrival(queue); send >= 0; send = SendQueue.nextArrival(queue)) {
      int trigger = SendQueue.trigger(queue, send);
      if (machine.layout().isDelivered(trigger)) {
        show(machine, queue, send, Layout.trueBit(trigger));
        machine.slots[slot] = trigger;
        for (Probe probe : machine.wiring.probes) {
          probe.delivering(Instance.of(machine), trigger);
        }
        return true;
      }
    }
    machine.slots[slot] = -1;
    dropArrived(machine);
    return false;
  }

  static void dropArrived(MachineCore machine) {
    machine.receiving = false;
    if (machine.queue != NONE) {
      SendQueue.dropArrived(waiting(machine));
      noteIfEmpty(machine);
    }
  }

  private static void noteIfEmpty(MachineCore machine) {
    machine.queue = SendQueue.count(waiting(machine)) == 0 ? NONE : machine.queue;
  }

  /** Sets a bit of an arrived send's trigger, and puts its fields in their slots. */
  private static void show(MachineCore machine, long[] queue, int send, long bit) {
    Executable executable = machine.wiring.executable;
    int trigger = SendQueue.trigger(queue, send);
    machine.slots[Layout.triggerSlot(trigger)] |= bit;
    for (int place = 0; place < executable.fieldCount(trigger); place++) {
      machine.slots[executable.firstField(trigger) + place] = SendQueue.field(queue, send, place);
    }
  }
}
