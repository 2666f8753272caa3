package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.VarDef;
import java.util.List;

/** A send in the making. A machine has one, which it uses again and again. */
public class SendDraft {
  /** The trigger of a draft that has been sent. */
  protected static final int SENT = -2;

  protected final Instance machine;

  /** Negative if there is nothing to send. */
  protected int trigger = SENT;

  protected long ticks;

  /** By their places in the trigger, as slots would hold them. */
  protected long[] fields = {};

  protected SendDraft(Instance machine) {
    this.machine = machine;
  }

  /** Begins afresh, with the defaults that the trigger's fields have for this machine. */
  final void begin(int trigger) {
    this.trigger = trigger;
    this.ticks = 1;
    List<VarDef> declared =
        trigger < 0 ? List.of() : machine.model().triggers().get(trigger).fields();
    fields = fields.length < declared.size() ? new long[declared.size()] : fields;
    for (int i = 0; i < declared.size(); i++) {
      fields[i] = machine.defaultOf(declared.get(i));
    }
  }
}
