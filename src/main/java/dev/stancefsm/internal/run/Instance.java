package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.interpreter.Interpreter;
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
  private static final byte READY = 0;
  private static final byte UNSTARTED = 1;
  private static final byte RUNNING = 2;
  private static final byte BROKEN = 3;

  private final Object context;
  private Wiring wiring;
  private long[] slots;
  private byte status = UNSTARTED;

  public Instance(Executable executable, Object context) {
    this.context = context;
    this.wiring = executable.wiring();
    this.slots = executable.newSlots();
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
    if (status != UNSTARTED) {
      throw status == READY
          ? new IllegalStateException("the machine has already started; use reset() to start again")
          : refusal("start");
    }
    run(true);
  }

  /** Runs one tick, after starting the machine if it has not started. */
  public void tick() {
    if (status != READY || observed) {
      tickWithCare();
      return;
    }
    status = RUNNING;
    try {
      wiring.runner.tick(slots, context, this);
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
    status = READY;
  }

  private void tickWithCare() {
    if (status == UNSTARTED) {
      run(true);
    }
    requireWhole("tick");
    run(false);
  }

  private void run(boolean starting) {
    for (Probe probe : wiring.probes) {
      probe.beginning(this, starting);
    }
    status = RUNNING;
    try {
      if (starting) {
        wiring.runner.start(slots, context, this);
      } else {
        wiring.runner.tick(slots, context, this);
      }
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
    status = READY;
    for (Probe probe : wiring.probes) {
      probe.finished(this);
    }
    for (Probe probe : wiring.probes) {
      probe.betweenTicks(this);
    }
  }

  /** Runs frame actions. They cannot change the machine, so one that throws does not break it. */
  public void frame(double seconds) {
    requireWhole("run a frame");
    int slot = executable().layout().frameLength();
    if (status == READY && slot != Layout.NONE) {
      slots[slot] = Double.doubleToRawLongBits(seconds);
      status = RUNNING;
      try {
        wiring.runner.frame(slots, context, this);
      } catch (Fault fault) {
        throw executable().reported(failure(fault));
      } finally {
        status = READY;
      }
    }
  }

  /** Evaluates a {@linkplain Lowering#query query}, leaving the machine as it is. */
  public boolean holds(Program query) {
    try {
      return runOnce(query);
    } catch (Fault fault) {
      throw executable().reported(failure(fault));
    }
  }

  private boolean runOnce(Program program) {
    Interpreter interpreter = new Interpreter(program, executable().linkage());
    makeRoom(new Executable.Code(interpreter, program, List.of()));
    return interpreter.answer(slots, context, this);
  }

  private RuntimeException broken(Throwable thrown) {
    status = BROKEN;
    if (thrown instanceof Error error) {
      throw error;
    } else if (!(thrown instanceof Fault)) {
      return (RuntimeException) thrown;
    }
    Failure failure = failure((Fault) thrown);
    for (Probe probe : wiring.probes) {
      probe.failed(this, failure);
    }
    return executable().reported(failure);
  }

  private Failure failure(Fault fault) {
    Throwable cause = Objects.requireNonNull(fault.getCause());
    if (cause instanceof OutOfMemoryError error) {
      throw error;
    }
    Site site = fault.site();
    StateDef state =
        site.state() < 0
            ? ActiveStates.innermost(this, model().root())
            : model().states().get(site.state());
    Signature name = site.callback() < 0 ? null : model().gameNames().get(site.callback());
    String what = name == null ? "a listener" : name.kind().id() + " " + Words.quote(name.name());
    return new Failure(site.position(), state.label(), tickCount(), what, cause);
  }

  /** Refuses unless the machine is between ticks, and no tick of it was cut short. */
  public void requireWhole(String verb) {
    if (status > UNSTARTED) {
      throw refusal(verb);
    }
  }

  /** Refuses unless the machine is between ticks. */
  public void requireIdle(String verb) {
    if (status == RUNNING) {
      throw refusal(verb);
    }
  }

  private IllegalStateException refusal(String verb) {
    String why =
        status == RUNNING
            ? "from inside its own tick or frame"
            : "since game code threw in tick " + tickCount() + "; restore, load or reset it first";
    return new IllegalStateException(
        "machine " + Words.quote(model().name()) + " cannot " + verb + " " + why);
  }

  public void send(int trigger) {
    slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
    if (observed) {
      for (Probe probe : wiring.probes) {
        probe.sent(this, trigger);
      }
    }
  }

  /** Writes a var, with the {@link Value#bits()} of a value of its type. */
  public void assign(int variable, long bits) {
    slots[executable().layout().variable(variable)] = bits;
    for (Probe probe : wiring.probes) {
      probe.assigned(this, variable);
    }
  }

  public void seed(long value) {
    requireIdle("be seeded");
    slots[Layout.SEED] = value;
    slots[Layout.RANDOM] = value;
    replaced();
  }

  /** Forgets everything but the seed and the probes, and starts again. */
  public void reset() {
    requireIdle("be reset");
    long seed = slots[Layout.SEED];
    executable().clear(slots);
    status = UNSTARTED;
    seed(seed);
    run(true);
  }

  /** Copies out the {@linkplain Layout#kept() slots that matter}. */
  public void copyTo(long[] kept) {
    requireWhole("be saved");
    System.arraycopy(slots, 0, kept, 0, kept.length);
  }

  /** Puts back what {@link #copyTo} took from a machine of the same definition. */
  public void restore(long[] kept, boolean started) {
    requireIdle("be restored");
    System.arraycopy(kept, 0, slots, 0, kept.length);
    status = started ? READY : UNSTARTED;
    if (observed) {
      replaced();
    }
  }

  /**
   * Takes on a definition and slots made for it.
   *
   * @param repair what {@linkplain Lowering#repair completes} the slots, if they lack anything
   */
  public void adopt(Executable next, long[] nextSlots, boolean started, @Nullable Program repair) {
    requireIdle("be restored");
    slots = nextSlots;
    rewire(wiring.movedTo(next));
    if (repair != null) {
      status = RUNNING;
      try {
        runOnce(repair);
      } catch (Throwable thrown) {
        throw broken(thrown);
      }
    }
    status = started ? READY : UNSTARTED;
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

  public Object context() {
    return context;
  }

  /** Returns the live slots, to read through the {@link Layout}. */
  public long[] slots() {
    return slots;
  }

  public boolean isStarted() {
    return status != UNSTARTED;
  }

  /** Returns whether a tick was cut short by an exception. */
  public boolean isBroken() {
    return status == BROKEN;
  }

  public long tickCount() {
    return slots[Layout.TICK];
  }

  public boolean isActive(StateDef state) {
    return isStarted() && executable().layout().isActive(slots, state);
  }

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(int trigger) {
    return executable().layout().isWaiting(slots, trigger);
  }

  public long ticksLeft(int timer) {
    return executable().layout().ticksLeft(slots, timer);
  }

  public long varBits(int variable) {
    return slots[executable().layout().variable(variable)];
  }

  public Value varValue(int variable) {
    return Value.ofBits(model().vars().get(variable).initial().type(), varBits(variable));
  }
}
