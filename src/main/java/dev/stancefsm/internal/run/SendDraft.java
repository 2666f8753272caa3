package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.VarDef;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A send in the making. Only one that has been sent is used again, so any number may be open. They
 * are kept by thread and not by machine, since a crowd needs no more of them than one machine does.
 */
public class SendDraft {
  /** A thread's drafts that have been sent. They refer to no machine. */
  static final class Spares {
    private static final int MAX = 8;
    private final Deque<SendDraft> drafts = new ArrayDeque<>(MAX);
  }

  /** Null unless it is open. */
  private @Nullable MachineCore machine;

  /** Negative if there is nothing to send. */
  protected int trigger;

  protected long ticks;

  /** By their places in the trigger, as slots would hold them. */
  protected final long[] fields;

  /** Of the executable whose numbers for the trigger and the fields these are. */
  private final Object identity;

  protected SendDraft(Executable executable) {
    this.fields = new long[executable.sendWidth() - SendQueue.HEAD];
    this.identity = executable.identity();
  }

  /** Opens a draft with the defaults of a trigger's fields. */
  static SendDraft begin(MachineCore machine, int trigger) {
    Executable executable = machine.wiring.executable;
    SendDraft spare = executable.spareDrafts().drafts.poll();
    SendDraft draft = spare != null ? spare : executable.newDraft();
    draft.machine = machine;
    draft.trigger = trigger;
    draft.ticks = 1;
    for (int i = 0; trigger >= 0 && i < executable.fieldCount(trigger); i++) {
      VarDef field = executable.model().triggers().get(trigger).fields().get(i);
      draft.fields[i] = MachineParams.startingBits(machine, field);
    }
    return draft;
  }

  public final void send() {
    MachineCore receiver = open();
    Executable executable = receiver.wiring.executable;
    machine = null;
    if (trigger >= 0) {
      Sends.send(receiver, trigger, ticks, fields);
    }
    Spares spares = executable.spareDrafts();
    if (spares.drafts.size() < Spares.MAX) {
      spares.drafts.add(this);
    }
  }

  /** Returns the wiring of the machine that this is for, or refuses if it is not open. */
  protected final Wiring wiring() {
    return open().wiring;
  }

  private MachineCore open() {
    if (machine == null) {
      throw new IllegalStateException("this send is finished; call prepare() for each one");
    } else if (identity != machine.wiring.executable.identity()) {
      throw new IllegalStateException(
          "the machine has been migrated or reloaded since this send was begun; call prepare() again");
    }
    return machine;
  }
}
