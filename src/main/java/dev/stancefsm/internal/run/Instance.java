package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One running machine. Game code that throws comes out as a {@link Failure}. Not thread-safe.
 *
 * <p>There may be a million of these, so every field counts.
 */
public final class Instance extends Probed {
  private static final byte READY = 0;
  private static final byte UNSTARTED = 1;
  private static final byte RUNNING = 2;
  private static final byte BROKEN = 3;

  private final Object context;
  private Executable executable;
  private Runner runner;
  private long[] slots;
  private byte status = UNSTARTED;
  private Heritage heritage;

  public Instance(Executable executable, Object context) {
    this.context = context;
    this.executable = executable;
    this.heritage = executable.heritage();
    this.runner = executable.runner(Probe.Depth.STATES);
    this.slots = executable.newSlots();
    this.arguments = executable.newArguments(slots);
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
      runner.tick(slots, context, this);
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
    for (Probe probe : probes) {
      probe.beginning(this, starting);
    }
    status = RUNNING;
    try {
      if (starting) {
        runner.start(slots, context, this);
      } else {
        runner.tick(slots, context, this);
      }
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
    status = READY;
    for (Probe probe : probes) {
      probe.finished(this);
    }
    for (Probe probe : probes) {
      probe.betweenTicks(this);
    }
  }

  /** Runs frame actions. They cannot change the machine, so one that throws does not break it. */
  public void frame(double seconds) {
    requireWhole("run a frame");
    int slot = executable.layout().frameLength();
    if (status == READY && slot != Layout.NONE) {
      slots[slot] = Double.doubleToRawLongBits(seconds);
      status = RUNNING;
      try {
        runner.frame(slots, context, this);
      } catch (Fault fault) {
        throw failure(fault);
      } finally {
        status = READY;
      }
    }
  }

  /** Evaluates a {@linkplain Lowering#query query}, leaving the machine as it is. */
  public boolean holds(Program query) {
    long[] own = slots;
    try {
      return runOnce(query);
    } catch (Fault fault) {
      throw failure(fault);
    } finally {
      useSlots(own);
    }
  }

  /** Runs a program that may need more temporary slots than the machine has, on a copy of them. */
  private boolean runOnce(Program program) {
    Linkage linkage = executable.linkage();
    slots = Arrays.copyOf(slots, Math.max(slots.length, program.slots()));
    arguments = linkage.arguments().get().over(slots, program.texts());
    return new Interpreter(program, linkage).answer(slots, context, this);
  }

  private void useSlots(long[] others) {
    slots = others;
    arguments = executable.newArguments(others);
  }

  private RuntimeException broken(Throwable thrown) {
    status = BROKEN;
    if (thrown instanceof Error error) {
      throw error;
    } else if (!(thrown instanceof Fault)) {
      return (RuntimeException) thrown;
    }
    Failure failure = failure((Fault) thrown);
    for (Probe probe : probes) {
      probe.failed(this, failure);
    }
    return failure;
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
      for (Probe probe : probes) {
        probe.sent(this, trigger);
      }
    }
  }

  /** Writes a var, with the {@link Value#bits()} of a value of its type. */
  public void assign(int variable, long bits) {
    slots[executable.layout().variable(variable)] = bits;
    for (Probe probe : probes) {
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
    executable.clear(slots);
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
   * @param repair what {@linkplain Lowering#repair completes} the slots; null if they are those of
   *     a machine that has not started
   */
  public void adopt(Executable next, long[] nextSlots, @Nullable Program repair) {
    requireIdle("be restored");
    heritage = next.heritageAfter(executable, heritage);
    executable = next;
    slots = nextSlots;
    chooseRunner();
    try {
      if (repair != null) {
        status = RUNNING;
        runOnce(repair);
      }
    } catch (Throwable thrown) {
      throw broken(thrown);
    } finally {
      useSlots(Arrays.copyOf(slots, nextSlots.length));
    }
    status = repair == null ? UNSTARTED : READY;
    replaced();
  }

  public Heritage heritage() {
    return heritage;
  }

  @Override
  Instance self() {
    return this;
  }

  @Override
  void chooseRunner() {
    runner = executable.runner(depth());
  }

  public Executable executable() {
    return executable;
  }

  public Model model() {
    return executable.model();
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
    return isStarted() && executable.layout().isActive(slots, state);
  }

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(int trigger) {
    return executable.layout().isWaiting(slots, trigger);
  }

  public long ticksLeft(int timer) {
    return executable.layout().ticksLeft(slots, timer);
  }

  public long varBits(int variable) {
    return slots[executable.layout().variable(variable)];
  }

  public Value varValue(int variable) {
    return Value.ofBits(model().vars().get(variable).initial().type(), varBits(variable));
  }
}
