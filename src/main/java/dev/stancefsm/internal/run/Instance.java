package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;

/**
 * A running machine as tools see it, and the part of it that a tick does not read. A machine gets
 * one when it first needs one, and keeps it.
 */
public final class Instance {
  private final MachineCore core;

  /** The machine's {@link SendQueue} while that is too long for its slots. */
  long[] spill = SendQueue.NONE;

  /** What came while it awaited its turn. See {@link GroupTick}. */
  long[] held = SendQueue.NONE;

  /** Makes a machine that belongs to a tool. */
  public Instance(Executable executable, Object context) {
    this(new MachineCore(executable, context));
  }

  private Instance(MachineCore core) {
    this.core = core;
    core.instance = this;
  }

  /** Returns the tools' handle on a machine, which is made if need be. */
  public static Instance of(MachineCore machine) {
    return machine.instance != null ? machine.instance : new Instance(machine);
  }

  /** Returns what a machine runs. Any thread may ask, since this makes nothing. */
  public static Executable executableOf(MachineCore machine) {
    return machine.wiring.executable;
  }

  public MachineCore core() {
    return core;
  }

  public void attach(Probe probe) {
    core.rewire(core.wiring.with(probe));
  }

  /** Removes the first probe that equals one, if any does. */
  public void detach(Probe probe) {
    core.rewire(core.wiring.without(probe));
  }

  public void start() {
    core.runStart();
  }

  /** Runs one tick, after starting the machine if it has not started. */
  public void tick() {
    core.runTick();
  }

  public void frame(double seconds, double fraction) {
    core.runFrame(seconds, fraction);
  }

  public void stop() {
    core.runStop();
  }

  public void seed(long value) {
    core.reseed(value);
  }

  public void reset() {
    core.restart();
  }

  /** Refuses unless the machine is between ticks, and no tick of it was cut short. */
  public void requireUnbroken(String verb) {
    core.requireUnbroken(verb);
  }

  /** Refuses unless the machine is between ticks. */
  public void requireIdle(String verb) {
    core.requireIdle(verb);
  }

  /** Sends a trigger for the next tick, with the defaults of any fields. */
  public void send(int trigger) {
    Sends.send(core, trigger);
  }

  /** Sends a trigger that is due in so many ticks, with all its fields as slots would hold them. */
  public void send(int trigger, long ticks, long[] fields) {
    Sends.send(core, trigger, ticks, fields);
  }

  /** Returns a new array of the defaults of a trigger's fields. */
  public long[] defaultFields(int trigger) {
    List<VarDef> declared = model().triggers().get(trigger).fields();
    long[] fields = new long[declared.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = MachineParams.startingBits(core, declared.get(i));
    }
    return fields;
  }

  public void cancel(int trigger) {
    Sends.cancel(core, trigger);
  }

  /** Returns the {@link SendQueue} of the waiting sends that one bit does not hold, to read. */
  public long[] waitingSends() {
    return Sends.waiting(core);
  }

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(int trigger) {
    Clock clock = layout().sendClock();
    return layout().isWaiting(slots(), trigger)
        || SendQueue.isDue(waitingSends(), trigger, slots()[clock.slot()] + clock.unit());
  }

  /** Returns in how many ticks, rounded up, one of the {@link #waitingSends} is due. */
  public long ticksUntil(int send) {
    Clock clock = layout().sendClock();
    return clock.roundedUp(SendQueue.delay(waitingSends(), send, clock, slots()));
  }

  /** Writes a var, with the {@link Value#bits()} of a value of its type. */
  public void assign(int variable, long bits) {
    core.assign(variable, bits);
  }

  public long varBits(int variable) {
    return slots()[layout().variable(variable)];
  }

  public Value varValue(int variable) {
    return model().vars().get(variable).value(varBits(variable));
  }

  public void setParam(Cell param, long bits) {
    MachineParams.set(core, param, bits);
  }

  public void resetParam(Cell param) {
    MachineParams.reset(core, param);
  }

  public boolean hasOwnParams() {
    return MachineParams.hasOwn(core);
  }

  public boolean isOwn(Cell param) {
    return MachineParams.isOwn(core, param);
  }

  public long paramBits(Cell param) {
    return MachineParams.bits(core, param);
  }

  /** Returns the value that a param has for this machine. */
  public Value paramValue(String name) {
    return MachineParams.value(core, name);
  }

  public RetiredNames retired() {
    return core.wiring.retired;
  }

  public Executable executable() {
    return core.wiring.executable;
  }

  public Model model() {
    return core.wiring.model();
  }

  public Layout layout() {
    return core.layout();
  }

  public Object context() {
    return core.context;
  }

  /** Returns the live slots, to read through the {@link Layout}. */
  public long[] slots() {
    return core.slots;
  }

  public StateCopy.Phase phase() {
    return core.phase();
  }

  /** Returns true also once it has stopped. */
  public boolean isStarted() {
    return core.status != MachineCore.CREATED;
  }

  /** Returns whether a tick was cut short by an exception. */
  public boolean isBroken() {
    return core.wasCutShort();
  }

  public long tickCount() {
    return slots()[Layout.TICK];
  }

  public boolean isActive(StateDef state) {
    return ActiveStates.isActive(core, state);
  }

  /** Returns the active states in file order, the root first; none before the machine starts. */
  public List<StateDef> activeStates() {
    return ActiveStates.list(core);
  }

  /** Returns the age of a state in ticks; 0 if it is inactive. */
  public double age(StateDef state) {
    return ActiveStates.age(core, state);
  }

  public long ticksLeft(int timer) {
    return layout().ticksLeft(slots(), timer);
  }

  /** Returns the age at which a transition of an active state can first hold. May allocate. */
  public long waitLength(TransitionDef transition) {
    Expr after = transition.after();
    Value tuned = after == null || !hasOwnParams() ? null : Constants.of(after, this::paramValue);
    return tuned == null
        ? layout().states().waitLength(slots(), transition)
        : Ticks.length(tuned.number(), model().tickRate(), 0);
  }

  void called(Signature name, Arguments given, double number, String text) {
    for (Probe probe : core.wiring.probes) {
      probe.called(this, name, given, number, text);
    }
  }
}
