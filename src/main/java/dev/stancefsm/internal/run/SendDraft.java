package dev.stancefsm.internal.run;

import org.jspecify.annotations.Nullable;

/** A send in the making. A machine uses its drafts again and again. */
public class SendDraft {
  /** The trigger of a draft that has been sent. */
  protected static final int SENT = -2;

  protected final Instance machine;

  /** Negative if there is nothing to send. */
  protected int trigger = SENT;

  protected long ticks;

  /** By their places in the trigger, as slots would hold them. */
  protected long[] fields = {};

  /** Of the executable whose numbers for the trigger and the fields these are. */
  private @Nullable Object identity;

  protected SendDraft(Instance machine) {
    this.machine = machine;
  }

  /** Begins afresh, with the defaults of the trigger's fields. */
  final void begin(int trigger, long[] fields) {
    this.trigger = trigger;
    this.ticks = 1;
    this.identity = machine.executable().identity();
    this.fields = fields;
  }

  protected final void requireOpen() {
    if (trigger == SENT) {
      throw new IllegalStateException("this send is finished; call prepare() for each one");
    } else if (identity != machine.executable().identity()) {
      throw new IllegalStateException(
          "the machine has been migrated or reloaded since this send was begun; call prepare() again");
    }
  }
}
