package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A running machine, and its life from start to stop. Game code that throws comes out as a {@link
 * Failure}. Not thread-safe.
 *
 * <p>Ticking many machines is limited by cache misses, so a game's machine extends this class, and
 * a tick reads only that object and its slots. What machines can share is in the {@link Wiring},
 * and what few need is in the {@link Instance}. No member is public, since each would show in the
 * game's API.
 */
public class MachineCore extends Host {
  // An enum would cost a reference, and the collector's barrier twice in each tick. The order
  // matters: up to READY it may tick, and from RUNNING on it is in a tick or was cut short.
  static final byte AWAITING_TURN = -1;
  static final byte READY = 0;
  static final byte CREATED = 1;
  static final byte STOPPED = 2;
  static final byte RUNNING = 3;
  static final byte BROKEN = 4;

  /** The cells, the program's temporary slots, and at the end room for a short queue of sends. */
  long[] slots;

  Object context;
  Wiring wiring;
  private Runner runner;
  @Nullable Instance instance;
  byte status = CREATED;

  /** Where the waiting sends are, by one of the constants in {@link Sends}. */
  byte queue;

  /** Whether a send has arrived that is yet to be delivered. */
  boolean receiving;

  protected MachineCore(Executable executable, Object context) {
    this.context = context;
    this.wiring = executable.wiring();
    this.runner = wiring.code.runner();
    this.slots = new long[wiring.code.slots() + executable.queueSlots()];
    long[] initial = executable.initialSlots();
    System.arraycopy(initial, 0, slots, 0, Math.min(initial.length, wiring.code.slots()));
    ensureCapacity(wiring.code);
  }

  /** Makes sure that the slots and the arguments are enough for some code. */
  private void ensureCapacity(Executable.Code code) {
    int length = code.slots() + wiring.executable.queueSlots();
    if (slots.length < length) {
      long[] more = Arrays.copyOf(slots, length);
      slots = queue == Sends.IN_SLOTS ? SendQueue.copy(slots, more) : more;
    }
    if (code.fillsArguments() && arguments == null) {
      arguments = wiring.executable.linkage().arguments().get();
    }
    if (arguments != null) {
      arguments.over(slots, code.texts());
    }
  }

  protected final void rewire(Wiring next) {
    wiring = next;
    runner = next.code.runner();
    observed = next.probes.length > 0;
    ensureCapacity(next.code);
  }

  protected final void runStart() {
    if (status != CREATED) {
      requireUnbroken("start");
      throw new IllegalStateException(
          "the machine has already "
              + (status == STOPPED ? "stopped" : "started")
              + "; use reset() to start again");
    }
    runObserved(true);
  }

  /** Runs one tick, after starting the machine if it has not started. */
  protected final void runTick() {
    if (status != READY || observed) {
      tickSlowPath();
      return;
    }
    if (queue != Sends.NONE) {
      Sends.arrive(this);
    }
    status = RUNNING;
    try {
      runner.tick(slots, context, this);
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
    status = READY;
  }

  private void tickSlowPath() {
    if (status == AWAITING_TURN) {
      status = READY;
      runTick();
      GroupTick.end(this);
      return;
    }
    prepareToTick();
    if (status != STOPPED) {
      runObserved(false);
    }
  }

  /** Starts the machine if it has not started, or refuses if it could not tick. */
  final void prepareToTick() {
    if (status == CREATED) {
      runObserved(true);
    }
    requireUnbroken("tick");
  }

  private void runObserved(boolean starting) {
    for (Probe probe : wiring.probes) {
      probe.beginning(Instance.of(this), starting);
    }
    if (queue != Sends.NONE && !starting) {
      Sends.arrive(this);
    }
    run(runner, starting);
    status = READY;
    for (Probe probe : wiring.probes) {
      probe.finished(Instance.of(this));
    }
    for (Probe probe : wiring.probes) {
      probe.betweenTicks(Instance.of(this));
    }
  }

  /** Runs code other than the machine's own, and then gives the machine a status. */
  final void runOtherCode(Executable.Code code, boolean starting, byte then) {
    ensureCapacity(code);
    run(code.runner(), starting);
    status = then;
  }

  private void run(Runner program, boolean starting) {
    status = RUNNING;
    try {
      if (starting) {
        program.start(slots, context, this);
      } else {
        program.tick(slots, context, this);
      }
    } catch (Throwable thrown) {
      throw broken(thrown);
    }
  }

  /** Runs frame actions. They cannot change the machine, so one that throws does not break it. */
  protected final void runFrame(double seconds, double fraction) {
    requireUnbroken("run a frame");
    int slot = layout().frameLength();
    byte before = status;
    if (before <= READY && slot != Layout.NONE) {
      slots[layout().frameLag()] = Double.doubleToRawLongBits(1 - fraction);
      maskTriggers((1L << Layout.TRIGGERS_PER_SLOT) - 1);
      slots[slot] = Double.doubleToRawLongBits(seconds);
      status = RUNNING;
      try {
        runner.frame(slots, context, this);
      } catch (Fault fault) {
        throw wiring.executable.reported(Failure.of(fault, this));
      } finally {
        status = before;
      }
    }
  }

  private void maskTriggers(long kept) {
    for (int i = 0; i < wiring.model().triggers().size(); i += Layout.TRIGGERS_PER_SLOT) {
      slots[Layout.triggerSlot(i)] &= kept;
    }
  }

  /** Runs the exits of the active states. The machine then ignores ticks, frames and sends. */
  protected final void runStop() {
    requireUnbroken("be stopped");
    if (status != STOPPED) {
      if (status <= READY) {
        for (Probe probe : wiring.probes) {
          probe.stopping(Instance.of(this));
        }
        // First, so that a full queue cannot refuse the send of an exit.
        Sends.clear(this);
        runOtherCode(wiring.stopCode(), true, STOPPED);
      }
      maskTriggers(0);
      Sends.clear(this);
      status = STOPPED;
      replaced();
    }
  }

  private RuntimeException broken(Throwable thrown) {
    status = BROKEN;
    Sends.dropArrived(this);
    if (thrown instanceof Error error) {
      throw error;
    }
    if (!(thrown instanceof Fault fault)) {
      return (RuntimeException) thrown;
    }
    Failure failure = Failure.of(fault, this);
    for (Probe probe : wiring.probes) {
      probe.failed(Instance.of(this), failure);
    }
    return wiring.executable.reported(failure);
  }

  /** Refuses unless the machine is between ticks, and no tick of it was cut short. */
  final void requireUnbroken(String verb) {
    if (status >= RUNNING) {
      String why =
          status == RUNNING
              ? "from inside its own tick or frame"
              : "since game code threw in tick "
                  + slots[Layout.TICK]
                  + "; restore, load or reset it first";
      throw new IllegalStateException(
          "machine " + Words.quote(wiring.model().name()) + " cannot " + verb + " " + why);
    }
  }

  /** Refuses unless the machine is between ticks. */
  protected final void requireIdle(String verb) {
    if (status == RUNNING) {
      requireUnbroken(verb);
    }
  }

  /** Writes a var, with the {@link Value#bits()} of a value of its type. */
  protected final void assign(int variable, long bits) {
    slots[layout().variable(variable)] = bits;
    for (Probe probe : wiring.probes) {
      probe.assigned(Instance.of(this), variable);
    }
  }

  protected final void reseed(long value) {
    requireIdle("be seeded");
    slots[Layout.SEED] = value;
    slots[Layout.RANDOM] = value;
    replaced();
  }

  /** Forgets everything but the seed, the machine's own params and the probes, and starts again. */
  protected final void restart() {
    clear(context, slots[Layout.SEED], true);
    runObserved(true);
  }

  /** Makes this a machine that has just been created and seeded, but for its probes. */
  protected final void clear(Object context, long seed, boolean keepOwnParams) {
    requireIdle("be reset");
    this.context = context;
    status = CREATED;
    Sends.clear(this);
    System.arraycopy(wiring.executable.initialSlots(), 0, slots, 0, layout().kept());
    MachineParams.afterClear(this, keepOwnParams);
    reseed(seed);
  }

  final void replaced() {
    if (observed) {
      for (Probe probe : wiring.probes) {
        probe.replaced(Instance.of(this));
      }
    }
  }

  @Override
  protected final boolean enqueue(int trigger, int firstSlot) {
    Sends.sendOwn(this, trigger, firstSlot);
    return true;
  }

  @Override
  protected final boolean dequeue(int slot) {
    return receiving && Sends.deliverNext(this, slot);
  }

  @Override
  protected final boolean postpone(int trigger) {
    Sends.postpone(this, trigger);
    return true;
  }

  @Override
  protected final boolean setBack(int clock) {
    for (Cell cell : layout().cells()) {
      cell.setBack(slots, clock);
    }
    for (StateDef state : ActiveStates.list(this)) {
      if (StateSlots.hasOwnAge(state)) {
        layout().states().age(state).setBack(slots, clock);
      }
    }
    if (queue != Sends.NONE && clock == layout().sendClock().slot()) {
      SendQueue.shift(Sends.waiting(this), Clock.FAR - slots[clock]);
    }
    slots[clock] = Clock.FAR;
    return true;
  }

  @Override
  protected final void signal(int event, int subject, int detail) {
    wiring.signal(Instance.of(this), Event.of(event), subject, detail);
  }

  @Override
  protected final void watch(int note, Value value) {
    for (Probe probe : wiring.probes) {
      if (probe.depth() == Probe.Depth.EVALUATION) {
        probe.evaluated(Instance.of(this), wiring.code.notes().get(note), value);
      }
    }
  }

  @Override
  protected final String text(String param) {
    return wiring.executable.nameIndex().param(param).value().text();
  }

  protected final Wiring wiring() {
    return wiring;
  }

  protected final Layout layout() {
    return wiring.executable.layout();
  }

  protected final long[] slots() {
    return slots;
  }

  protected final Object untypedContext() {
    return context;
  }

  protected final StateCopy.Phase phase() {
    return status == CREATED
        ? StateCopy.Phase.CREATED
        : status == STOPPED ? StateCopy.Phase.STOPPED : StateCopy.Phase.STARTED;
  }

  /** Returns whether a tick was cut short by an exception. */
  protected final boolean wasCutShort() {
    return status == BROKEN;
  }
}
