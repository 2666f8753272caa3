package dev.stancefsm.internal.run;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.RandomAccess;

/**
 * Ticking machines so that none gains by its place in a list. What is sent to one that awaits its
 * turn is held until it has had it.
 */
public final class GroupTick {
  /** In place of its due time, a held send has its delay in ticks. A held cancel has this. */
  static final long CANCEL = 0;

  private GroupTick() {}

  public static void tickTogether(List<? extends MachineCore> machines) {
    List<? extends MachineCore> all =
        machines instanceof RandomAccess ? machines : new ArrayList<>(machines);
    int count = all.size();
    for (int i = 0; i < count; i++) {
      all.get(i).prepareToTick();
    }
    int ticked = 0;
    try {
      for (int i = 0; i < count; i++) {
        MachineCore machine = all.get(i);
        if (machine.status == MachineCore.AWAITING_TURN) {
          throw new IllegalArgumentException(machine + " is in the list twice");
        } else if (machine.status == MachineCore.READY) {
          machine.status = MachineCore.AWAITING_TURN;
        }
      }
      for (int i = 0; i < count; i++) {
        all.get(i).runTick();
        if (machines.size() != count) {
          throw new ConcurrentModificationException(
              "add and remove machines between calls of tickTogether, not inside one");
        }
        ticked++;
      }
    } finally {
      for (int i = 0; ticked < count && i < all.size(); i++) {
        end(all.get(i));
      }
    }
  }

  /** Keeps a send, or a {@link #CANCEL}, until a machine has had its turn. */
  static void hold(MachineCore machine, int trigger, long ticks, long[] fields) {
    Sends.requireRoom(machine, trigger);
    Executable executable = machine.wiring.executable;
    Instance cold = Instance.of(machine);
    if (SendQueue.count(cold.held) == 0) {
      cold.held = SendQueue.emptied(cold.held, executable.sendWidth());
    }
    int length = ticks == CANCEL ? 0 : executable.fieldCount(trigger);
    cold.held = SendQueue.add(cold.held, trigger, ticks, fields, 0, length);
  }

  /** Lets in what was held, with or without a tick before it. */
  static void end(MachineCore machine) {
    machine.status =
        machine.status == MachineCore.AWAITING_TURN ? MachineCore.READY : machine.status;
    long[] held = held(machine);
    int count = SendQueue.count(held);
    SendQueue.dropLast(held, count);
    for (int send = 0; send < count; send++) {
      int trigger = SendQueue.trigger(held, send);
      if (SendQueue.due(held, send) == CANCEL) {
        Sends.cancel(machine, trigger);
      } else {
        SendDraft draft = Sends.prepare(machine, trigger);
        for (int place = 0; place < machine.wiring.executable.fieldCount(trigger); place++) {
          draft.fields[place] = SendQueue.field(held, send, place);
        }
        draft.ticks = SendQueue.due(held, send);
        draft.send();
      }
    }
  }

  static long[] held(MachineCore machine) {
    return machine.instance == null ? SendQueue.NONE : machine.instance.held;
  }
}
