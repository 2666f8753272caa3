package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One running machine. Game code that throws comes out as a {@link Failure}. Not thread-safe.
 *
 * <p>A crowd's tick is bound by the memory that it reads, so this keeps to 32 bytes: whatever most
 * machines can share goes in the {@link Wiring}.
 */
public final class Instance extends Host {
  /** How a tool in another package is handed the instance inside a game's machine. */
  public interface Receiver {
    void receive(Instance machine);
  }

  // An enum would cost a reference, and the collector's barrier twice in each tick.
  private static final byte AWAITING_TURN = -1;
  private static final byte READY = 0;
  private static final byte CREATED = 1;
  private static final byte STOPPED = 2;
  private static final byte RUNNING = 3;
  private static final byte BROKEN = 4;

  private Object context;
  private Wiring wiring;
  private long[] slots;
  private byte status = CREATED;

  /** Whether the queue may hold a send, and whether one has arrived that is yet to be delivered. */
  private boolean queued;

  private boolean receiving;

  public Instance(Executable executable, Object context) {
    this.context = context;
    this.wiring = executable.wiring();
    this.slots = Arrays.copyOf(executable.initialSlots(), wiring.code.slots());
    makeRoom(wiring.code);
  }

  /** Makes sure that the slots and the arguments are enough for some code. */
  private void makeRoom(Executable.Code code) {
    if (slots.length < code.slots()) {
      slots = Arrays.copyOf(slots, code.slots());
    }
    if (code.fillsArguments() && arguments == null) {
      arguments = executable().linkage().arguments().get();
    }
    if (arguments != null) {
      arguments.over(slots, code.texts());
    }
  }

  private void rewire(Wiring next) {
    wiring = next;
    observed = next.probes.length > 0;
    makeRoom(next.code);
  }

  public void attach(Probe probe) {
    rewire(wiring.with(probe));
  }

  /** Removes the first probe that equals one, if any does. */
  public void detach(Probe probe) {
    rewire(wiring.without(probe));
  }

  public void start() {
    if (status != CREATED) {
      requireWhole("start");
      throw new IllegalStateException(
          "the machine has already "
              + (status == STOPPED ? "stopped" : "started")
              + "; use reset() to start again");
    }
    run(true);
  }

  /** Runs one tick, after starting the machine if it has not started. */
  public void tick() {
    if (status != READY || observed) {
      tickWithCare();
      return;
    }
    if (queued) {
      arrive();
    }
    status = RUNNING;
    try {
      wiring.runner.tick(slots, context, this);
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
    status = READY;
  }

  /** Starts the machine if it has not started, or refuses if it could not tick. */
  public void prepareTurn() {
    if (status == CREATED) {
      run(true);
    }
    requireWhole("tick");
  }

  /** Holds what the machine is sent until after its next tick. Returns false if it did already. */
  public boolean awaitTurn() {
    boolean first = status != AWAITING_TURN;
    status = status == READY ? AWAITING_TURN : status;
    return first;
  }

  /** Lets in what was held, with or without a tick before it. */
  public void endTurn() {
    status = status == AWAITING_TURN ? READY : status;
    if (wiring.mailbox != null) {
      wiring.mailbox.release();
    }
  }

  private void tickWithCare() {
    if (status == AWAITING_TURN) {
      status = READY;
      tick();
      endTurn();
      return;
    } else if (status == CREATED) {
      run(true);
    }
    requireWhole("tick");
    if (status != STOPPED) {
      run(false);
    }
  }

  private void run(boolean starting) {
    for (Probe probe : wiring.probes) {
      probe.beginning(this, starting);
    }
    if (queued && !starting) {
      arrive();
    }
    run(wiring.code, starting);
    status = READY;
    for (Probe probe : wiring.probes) {
      probe.finished(this);
    }
    for (Probe probe : wiring.probes) {
      probe.betweenTicks(this);
    }
  }

  /** Runs code other than the machine's own, which may need more room. */
  private void runAside(Executable.Code code, boolean starting) {
    makeRoom(code);
    run(code, starting);
  }

  /** Runs a program's start or its tick, and leaves the caller to say what the status is then. */
  private void run(Executable.Code code, boolean starting) {
    status = RUNNING;
    try {
      if (starting) {
        code.runner().start(slots, context, this);
      } else {
        code.runner().tick(slots, context, this);
      }
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
  }

  /** Runs frame actions. They cannot change the machine, so one that throws does not break it. */
  public void frame(double seconds, double fraction) {
    requireWhole("run a frame");
    int slot = layout().frameLength();
    byte before = status;
    if (before <= READY && slot != Layout.NONE) {
      slots[layout().frameLag()] = Double.doubleToRawLongBits(1 - fraction);
      for (int i = 0; i < model().triggers().size(); i += Layout.TRIGGERS_PER_SLOT) {
        slots[Layout.triggerSlot(i)] &= (1L << Layout.TRIGGERS_PER_SLOT) - 1;
      }
      slots[slot] = Double.doubleToRawLongBits(seconds);
      status = RUNNING;
      try {
        wiring.runner.frame(slots, context, this);
      } catch (Fault fault) {
        throw executable().reported(Failure.of(fault, this));
      } finally {
        status = before;
      }
    }
  }

  /** Runs the exits of the active states. The machine then ignores ticks, frames and sends. */
  public void stop() {
    requireWhole("be stopped");
    if (status != STOPPED) {
      if (status <= READY) {
        for (Probe probe : wiring.probes) {
          probe.stopping(this);
        }
        // First, so that a full queue cannot refuse the send of an exit.
        clearQueue();
        runAside(wiring.stopCode(), true);
      }
      for (int trigger = 0; trigger < model().triggers().size(); trigger++) {
        slots[Layout.triggerSlot(trigger)] = 0;
      }
      clearQueue();
      status = STOPPED;
      replaced();
    }
  }

  private RuntimeException broken(Throwable thrown) {
    status = BROKEN;
    if (receiving) {
      mailbox().waiting.dropArrived();
    }
    if (thrown instanceof Error error) {
      throw error;
    }
    if (!(thrown instanceof Fault fault)) {
      return (RuntimeException) thrown;
    }
    Failure failure = Failure.of(fault, this);
    for (Probe probe : wiring.probes) {
      probe.failed(this, failure);
    }
    return executable().reported(failure);
  }

  /** Refuses unless the machine is between ticks, and no tick of it was cut short. */
  public void requireWhole(String verb) {
    if (status >= RUNNING) {
      String why =
          status == RUNNING
              ? "from inside its own tick or frame"
              : "since game code threw in tick "
                  + tickCount()
                  + "; restore, load or reset it first";
      throw new IllegalStateException(
          "machine " + Words.quote(model().name()) + " cannot " + verb + " " + why);
    }
  }

  /** Refuses unless the machine is between ticks. */
  public void requireIdle(String verb) {
    if (status == RUNNING) {
      requireWhole(verb);
    }
  }

  /** Sends a trigger for the next tick, with the defaults of any fields. */
  public void send(int trigger) {
    if (layout().isDelivered(trigger) || status == AWAITING_TURN) {
      send(trigger, 1, defaultFields(trigger));
    } else if (status != STOPPED) {
      slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
      if (observed) {
        for (Probe probe : wiring.probes) {
          probe.sent(this, trigger);
        }
      }
    }
  }

  /**
   * Sends a trigger with values for its first fields, of their types. The rest have their defaults.
   */
  public void send(int trigger, long ticks, List<Value> given) {
    long[] fields = defaultFields(trigger);
    for (int i = 0; i < given.size(); i++) {
      fields[i] = model().triggers().get(trigger).fields().get(i).bits(given.get(i));
    }
    send(trigger, ticks, fields);
  }

  /** Sends a trigger that is due in so many ticks, with all its fields as slots would hold them. */
  public void send(int trigger, long ticks, long[] fields) {
    if (status == AWAITING_TURN) {
      mailbox().hold(trigger, ticks, fields);
    } else if (ticks == 1 && !layout().isDelivered(trigger)) {
      send(trigger);
    } else if (status != STOPPED) {
      enqueue(trigger, ticks, fields, 0);
      for (Probe probe : wiring.probes) {
        probe.queued(this, trigger, ticks, fields);
      }
    }
  }

  @Override
  public boolean enqueue(int trigger, int firstSlot) {
    try {
      enqueue(trigger, 1, slots, firstSlot);
      return true;
    } catch (IllegalStateException full) {
      throw Fault.at(
          full, Site.outsideTheGame(Site.SEND, model().triggers().get(trigger).position(), -1));
    }
  }

  private void enqueue(int trigger, long ticks, long[] fields, int first) {
    mailbox().add(trigger, ticks, fields, first);
    queued = true;
  }

  /** Begins a draft for a trigger; a negative one sends nothing. */
  public SendDraft prepare(int trigger) {
    return mailbox().prepare(trigger);
  }

  /** Returns an array that begins with the defaults of a trigger's fields, until the next send. */
  public long[] defaultFields(int trigger) {
    return mailbox().defaultFields(trigger);
  }

  /** Drops a trigger's waiting sends. Those that have arrived in this tick are still delivered. */
  public void cancel(int trigger) {
    if (status == AWAITING_TURN) {
      mailbox().hold(trigger, Mailbox.CANCEL, slots);
      return;
    }
    slots[Layout.triggerSlot(trigger)] &= ~Layout.waitingBit(trigger);
    if (queued) {
      mailbox().waiting.cancel(trigger);
    }
    for (Probe probe : wiring.probes) {
      probe.cancelled(this, trigger);
    }
  }

  private void arrive() {
    receiving = mailbox().arrive();
    queued = mailbox().waiting.count() > 0;
  }

  @Override
  public boolean postpone(int trigger, int unused) {
    slots[Layout.triggerSlot(trigger)] &= ~Layout.trueBit(trigger);
    if (layout().isDelivered(trigger)) {
      mailbox().putBack(trigger);
    } else {
      slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
    }
    for (Probe probe : wiring.probes) {
      probe.postponed(this, trigger);
    }
    return true;
  }

  @Override
  public boolean setBack(int unused, int clock) {
    for (Cell cell : layout().cells()) {
      cell.setBack(slots, clock);
    }
    for (StateDef state : ActiveStates.list(this)) {
      if (StateSlots.hasOwnAge(state)) {
        layout().states().age(state).setBack(slots, clock);
      }
    }
    if (queued && clock == layout().sendClock().slot()) {
      mailbox().waiting.shift(Clock.FAR - slots[clock]);
    }
    slots[clock] = Clock.FAR;
    return true;
  }

  @Override
  public boolean dequeue(int unused, int slot) {
    return receiving && deliverNext(slot);
  }

  /**
   * This stands apart so that the JIT inlines the test before it, which is all that most ticks do.
   */
  private boolean deliverNext(int slot) {
    int trigger = mailbox().deliver();
    slots[slot] = trigger;
    receiving = trigger >= 0;
    queued = mailbox().waiting.count() > 0;
    for (int i = 0; receiving && i < wiring.probes.length; i++) {
      wiring.probes[i].delivering(this, trigger);
    }
    return receiving;
  }

  /** Returns the waiting sends that one bit does not hold; null if there are none. */
  public @Nullable SendQueue waitingSends() {
    return queued ? mailbox().waiting : null;
  }

  private Mailbox mailbox() {
    if (wiring.mailbox == null) {
      wiring = wiring.with(new Mailbox(this));
    }
    return Objects.requireNonNull(wiring.mailbox);
  }

  private void clearQueue() {
    if (wiring.mailbox != null) {
      wiring.mailbox.clear();
    }
    queued = false;
    receiving = false;
  }

  /** Writes a var, with the {@link Value#bits()} of a value of its type. */
  public void assign(int variable, long bits) {
    slots[layout().variable(variable)] = bits;
    for (Probe probe : wiring.probes) {
      probe.assigned(this, variable);
    }
  }

  /** Gives this machine its own value of a param, as {@link Value#bits()} of the param's type. */
  public void setParam(Cell param, long bits) {
    requireIdle("change a param");
    if (model().pinned().contains(param.name())) {
      throw new IllegalArgumentException(
          "param "
              + Words.quote(param.name())
              + " decides a target, a tag or a listed word, which a definition's machines share; use Definition.withParams");
    }
    if (!wiring.tunable) {
      rewire(wiring.forOwnParams(true));
      copyParams(executable().initialSlots(), slots);
    }
    slots[layout().ownSlot(param)] |= Layout.ownBit(param);
    slots[param.slot()] = bits;
    retuned(param);
  }

  /** Has a param follow the definition again. */
  public void resetParam(Cell param) {
    requireIdle("change a param");
    if (isOwn(param)) {
      slots[layout().ownSlot(param)] &= ~Layout.ownBit(param);
      slots[param.slot()] = executable().initialSlots()[param.slot()];
      retuned(param);
    }
  }

  private void retuned(Cell param) {
    derive(status == CREATED);
    if (!hasOwnParams()) {
      rewire(wiring.forOwnParams(false));
    }
    for (Probe probe : wiring.probes) {
      probe.retuned(this, param);
    }
  }

  /**
   * Works out the params that are made from others and, if asked, the vars that start from them.
   */
  private void derive(boolean vars) {
    Executable.Code code = executable().code(Executable.Use.DERIVE, true);
    byte before = status;
    runAside(code, vars);
    status = before;
  }

  private void copyParams(long[] from, long[] to) {
    int first = layout().firstOwn();
    System.arraycopy(from, first, to, first, layout().endOfParams() - first);
  }

  public void seed(long value) {
    requireIdle("be seeded");
    slots[Layout.SEED] = value;
    slots[Layout.RANDOM] = value;
    replaced();
  }

  /** Forgets everything but the seed, the machine's own params and the probes, and starts again. */
  public void reset() {
    clear(context, slots[Layout.SEED], true);
    run(true);
  }

  /** Makes this a machine that has just been created and seeded, but for its probes. */
  public void clear(Object context, long seed, boolean keepOwnParams) {
    requireIdle("be reset");
    this.context = context;
    status = CREATED;
    clearQueue();
    long[] initial = executable().initialSlots();
    System.arraycopy(initial, 0, slots, 0, layout().kept());
    if (keepOwnParams && hasOwnParams()) {
      int starts = layout().firstStartOfVar();
      System.arraycopy(initial, starts, slots, starts, layout().endOfParams() - starts);
      derive(true);
    } else {
      takeParams(initial, false);
    }
    seed(seed);
  }

  private void takeParams(long[] from, boolean own) {
    if (own || wiring.tunable) {
      rewire(wiring.forOwnParams(own));
    }
    if (wiring.tunable) {
      copyParams(own ? from : executable().initialSlots(), slots);
    }
  }

  public void copyTo(StateCopy copy) {
    requireWhole("be saved");
    System.arraycopy(slots, 0, copy.slots, 0, layout().kept());
    copyQueue(copy);
    copy.phase = phase();
    copy.hasOwnParams = hasOwnParams();
    if (copy.hasOwnParams) {
      copyParams(slots, copy.slots);
    }
  }

  /** Puts back a copy of a machine of the same definition. */
  public void restore(StateCopy copy) {
    requireIdle("be restored");
    take(copy);
    if (observed) {
      replaced();
    }
  }

  private void copyQueue(StateCopy copy) {
    if (queued) {
      copy.sends.copyFrom(mailbox().waiting);
    } else if (copy.sends.count() > 0) {
      copy.sends.clear(executable().sendWidth());
    }
  }

  private void take(StateCopy copy) {
    takeParams(copy.slots, copy.hasOwnParams);
    System.arraycopy(copy.slots, 0, slots, 0, layout().kept());
    clearQueue();
    if (copy.sends.count() > 0) {
      mailbox().waiting.copyFrom(copy.sends);
      queued = true;
    }
    status =
        switch (copy.phase) {
          case CREATED -> CREATED;
          case STARTED -> READY;
          case STOPPED -> STOPPED;
        };
  }

  /**
   * Takes on a definition and a state for it, in which only the machine's own params are set.
   *
   * @param repair null if the state lacks nothing
   */
  public void adopt(Executable next, StateCopy copy, @Nullable Repair repair) {
    requireIdle("be restored");
    rewire(wiring.movedTo(next));
    take(copy);
    if (copy.hasOwnParams) {
      derive(false);
    }
    if (repair != null) {
      runAside(repair.code(wiring.tunable), true);
      status = READY;
    }
    replaced();
  }

  private void replaced() {
    for (Probe probe : wiring.probes) {
      probe.replaced(this);
    }
  }

  @Override
  public void signal(int event, int subject, int detail) {
    wiring.signal(this, Event.of(event), subject, detail);
  }

  @Override
  public void watch(int note, Value value) {
    for (Probe probe : wiring.probes) {
      if (probe.depth() == Probe.Depth.EVALUATION) {
        probe.evaluated(this, wiring.code.notes().get(note), value);
      }
    }
  }

  @Override
  public String text(String param) {
    return executable().directory().param(param).value().text();
  }

  void called(Signature name, Arguments given, double number, String text) {
    for (Probe probe : wiring.probes) {
      probe.called(this, name, given, number, text);
    }
  }

  public RetiredNames retired() {
    return wiring.retired;
  }

  public Executable executable() {
    return wiring.executable;
  }

  public Model model() {
    return executable().model();
  }

  public Layout layout() {
    return executable().layout();
  }

  public Object context() {
    return context;
  }

  /** Returns the live slots, to read through the {@link Layout}. */
  public long[] slots() {
    return slots;
  }

  public StateCopy.Phase phase() {
    return status == CREATED
        ? StateCopy.Phase.CREATED
        : status == STOPPED ? StateCopy.Phase.STOPPED : StateCopy.Phase.STARTED;
  }

  /** Returns true also once it has stopped. */
  public boolean isStarted() {
    return status != CREATED;
  }

  /** Returns whether a tick was cut short by an exception. */
  public boolean isBroken() {
    return status == BROKEN;
  }

  public long tickCount() {
    return slots[Layout.TICK];
  }

  public boolean isActive(StateDef state) {
    return phase() == StateCopy.Phase.STARTED && layout().states().isActive(slots, state);
  }

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(int trigger) {
    return layout().isWaiting(slots, trigger)
        || (queued
            && mailbox()
                .waiting
                .isDue(trigger, slots[layout().sendClock().slot()] + layout().sendClock().unit()));
  }

  /**
   * Returns the ticks that a timer has left, rounded up and counting this one; 0 if it is false.
   */
  public long ticksLeft(int timer) {
    Cell cell = layout().cell(Cell.Kind.TIMER, timer);
    return cell.clock().roundedUp(cell.read(slots));
  }

  /** Returns the age of a state in ticks; 0 if it is inactive. */
  public double age(StateDef state) {
    return isActive(state) ? layout().states().age(state).ticks(slots) : 0;
  }

  /** Returns in how many ticks, rounded up, one of the {@link #waitingSends} is due. */
  public long ticksUntil(int send) {
    Clock clock = layout().sendClock();
    return clock.roundedUp(mailbox().waiting.delay(send, clock, slots));
  }

  boolean isRunning() {
    return status == RUNNING;
  }

  boolean isTunable() {
    return wiring.tunable;
  }

  /** Returns a named value or condition, ready to work out for this machine. */
  public Query named(int index) {
    return executable().query(index, wiring.tunable);
  }

  public long varBits(int variable) {
    return slots[layout().variable(variable)];
  }

  public Value varValue(int variable) {
    return model().vars().get(variable).value(varBits(variable));
  }

  /** Returns the age at which a transition of an active state can first hold. May allocate. */
  public long waitLength(TransitionDef transition) {
    Expr after = transition.after();
    Value tuned = after == null || !hasOwnParams() ? null : Constants.of(after, this::paramValue);
    return tuned == null
        ? layout().states().waitLength(slots, transition)
        : Ticks.length(tuned.number(), model().tickRate(), 0);
  }

  /** Returns the value that a param has for this machine. */
  public Value paramValue(String name) {
    ParamDef param = executable().directory().param(name);
    Value shared =
        param.chosen()
            ? Objects.requireNonNull(Constants.of(param.expr(), this::paramValue))
            : param.value();
    Cell cell = executable().directory().cell(Cell.Kind.PARAM, name);
    return cell == null ? shared : Value.ofBits(shared.type(), paramBits(cell));
  }

  /** Returns the starting value that a var or a field has for this machine. */
  long startingBits(VarDef each) {
    int slot = wiring.tunable ? layout().startOf(each) : Layout.NONE;
    return slot == Layout.NONE ? each.initial().bits() : slots[slot];
  }

  public boolean hasOwnParams() {
    return wiring.tunable && layout().isAnyOwn(slots);
  }

  public boolean isOwn(Cell param) {
    return wiring.tunable && layout().isOwn(slots, param);
  }

  /** Returns the value that a param has for this machine, as {@link Value#bits()}. */
  public long paramBits(Cell param) {
    return param.read(wiring.tunable ? slots : executable().initialSlots());
  }
}
