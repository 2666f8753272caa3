package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.ActiveStates;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.GroupTick;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.MachineCore;
import dev.stancefsm.internal.run.MachineParams;
import dev.stancefsm.internal.run.Sends;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.save.BadSave;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.SaveReader;
import dev.stancefsm.internal.run.save.SaveWriter;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entity's running machine. Use it from one thread at a time. A method allocates nothing unless
 * it says so; one that takes a name does a hash lookup, which a handle spares.
 *
 * <p>The game's own callbacks may read it, send triggers and write vars during a tick. Anything
 * else that changes it is for between ticks, and throws {@link IllegalStateException} inside one. A
 * name that it never had throws {@link IllegalArgumentException}.
 *
 * @param <C> the context that the game's callbacks are given
 */
public final class StateMachine<C> extends MachineCore {
  StateMachine(GameExecutable<C> executable, C context) {
    super(executable, context);
  }

  /**
   * Starts a machine from {@link Definition#create}: tick 0, which enters its first states.
   *
   * @throws MachineException if game code throws
   */
  public void start() {
    runStart();
  }

  /**
   * Runs one fixed tick, after starting the machine if it has not started.
   *
   * @throws MachineException if game code throws; the machine then refuses to tick until it is
   *     restored, loaded or reset
   */
  public void tick() {
    runTick();
  }

  /**
   * Ticks some machines so that none gains by its place in the list: what one sends to another, or
   * cancels, counts from the next call. Any that has not started does so first.
   *
   * @throws IllegalArgumentException if a machine is in the list twice; none has then ticked
   * @throws MachineException if game code throws; the machines after that one have not ticked
   * @throws ConcurrentModificationException if game code adds to the list or removes from it
   */
  public static void tickTogether(List<? extends StateMachine<?>> machines) {
    GroupTick.tickTogether(machines);
  }

  /**
   * Runs the active states' {@code frame} actions, once for each rendered frame. It changes nothing
   * in the machine and runs no sensor.
   *
   * @throws MachineException if game code throws
   */
  public void frame(double frameSeconds) {
    runFrame(frameSeconds, 1);
  }

  /**
   * Runs a frame in which each state's time is a {@link FixedStep#fraction} of the way from what it
   * was before the last tick to what it is. It so moves smoothly, and never backwards.
   *
   * @throws IllegalArgumentException unless the fraction is from 0 to 1
   * @throws MachineException if game code throws
   */
  public void frame(double frameSeconds, double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new IllegalArgumentException("a frame's fraction is from 0 to 1, not " + fraction);
    }
    runFrame(frameSeconds, fraction);
  }

  /**
   * Goes back to tick 0, with the same seed, params and listeners, and starts again. No {@code
   * exit} action runs; {@link #stop} runs them.
   *
   * @throws MachineException if game code throws
   */
  public void reset() {
    restart();
  }

  /**
   * Starts a pooled machine's next life, as {@link Definition#start(Object, long)} would a new
   * one's: with another context and seed, no params of its own, and at tick 0. Its listeners stay.
   * No {@code exit} action runs.
   *
   * @throws MachineException if game code throws
   */
  public void reset(C context, long seed) {
    clear(context, seed, false);
    executable().introduce(this);
    runStart();
  }

  /**
   * Runs the {@code exit} actions of every active state, innermost first, and drops the waiting
   * sends. No state is then active, and the machine ignores ticks, frames and sends until it is
   * reset, restored or loaded. Stopping again does nothing. The first stop of a definition's
   * machines allocates.
   *
   * @throws IllegalStateException if it {@link #isBroken}, since no exits fit half a tick
   * @throws MachineException if game code throws
   */
  public void stop() {
    runStop();
  }

  /** Returns whether the machine has been stopped, and not reset, restored or loaded since. */
  public boolean isStopped() {
    return phase() == StateCopy.Phase.STOPPED;
  }

  /**
   * Seeds {@code random} and {@code chance} from now on, and after each reset. The default is 0.
   * The seed is part of the machine's state, so snapshots and saves carry it.
   */
  public StateMachine<C> seed(long seed) {
    reseed(seed);
    return this;
  }

  /**
   * Makes a trigger true in the next tick, however many frames away that is. If the trigger has
   * fields or a transition names it under {@code on}, each send is also delivered, in order;
   * otherwise several count as one.
   *
   * @throws IllegalStateException if 10,000 sends are waiting
   */
  public void send(Trigger trigger) {
    send(trigger.in(wiring()));
  }

  /** Sends a trigger by name. */
  public void send(String trigger) {
    send(Handle.find(wiring(), Cell.Kind.TRIGGER, trigger));
  }

  /** Begins a send with fields or a delay. A thread's first one for a definition allocates. */
  public Send prepare(Trigger trigger) {
    return (Send) Sends.prepare(this, trigger.in(wiring()));
  }

  /** Begins a send by its trigger's name. */
  public Send prepare(String trigger) {
    return (Send) Sends.prepare(this, Handle.find(wiring(), Cell.Kind.TRIGGER, trigger));
  }

  /** Drops all of a trigger's waiting sends, delayed or not. */
  public void cancel(Trigger trigger) {
    cancel(trigger.in(wiring()));
  }

  /** Drops the waiting sends of a trigger by name. */
  public void cancel(String trigger) {
    cancel(Handle.find(wiring(), Cell.Kind.TRIGGER, trigger));
  }

  private void cancel(int trigger) {
    if (trigger != Handle.GONE) {
      Sends.cancel(this, trigger);
    }
  }

  private void send(int trigger) {
    if (trigger != Handle.GONE) {
      Sends.send(this, trigger);
    }
  }

  /** Returns whether a state, or any state inside it, is active. */
  public boolean isIn(State state) {
    return isActive(state.in(wiring()));
  }

  /** Returns whether the state with a name, a dotted path or the tail of one path is active. */
  public boolean isIn(String state) {
    return isActive(find(state));
  }

  /** Returns whether a state is active and the last tick paused it, or one around it. */
  public boolean isPaused(State state) {
    return isPaused(state.in(wiring()));
  }

  /** Returns whether a state is paused, by name. */
  public boolean isPaused(String state) {
    return isPaused(find(state));
  }

  private boolean isPaused(@Nullable StateDef state) {
    return state != null
        && ActiveStates.isActive(this, state)
        && layout().clocks().isPaused(slots(), state);
  }

  /** Returns whether some active state has a tag; false also if no state of the file has it. */
  public boolean isTagged(String tag) {
    return ActiveStates.anyTagged(this, wiring().model().root(), tag);
  }

  /** Returns whether all the active childless states are {@code final}. */
  public boolean isFinished() {
    return ActiveStates.isFinished(this, wiring().model().root());
  }

  /** Returns whether the machine has started, or been given the state of one that had. */
  public boolean isStarted() {
    return phase() != StateCopy.Phase.CREATED;
  }

  /** Returns whether game code threw in a tick, and it has not been restored or reset since. */
  public boolean isBroken() {
    return wasCutShort();
  }

  /** Returns a new list of the active states and layers in file order, outermost first. */
  public List<State> activeStates() {
    List<State> states = new ArrayList<>();
    for (StateDef state : ActiveStates.list(this)) {
      if (!state.isRoot()) {
        states.add(executable().handle(state));
      }
    }
    return states;
  }

  /** Returns a new set of the active states' tags. */
  public Set<String> activeTags() {
    Set<String> tags = new LinkedHashSet<>();
    for (StateDef state : ActiveStates.list(this)) {
      tags.addAll(state.traits().tags());
    }
    return tags;
  }

  /**
   * Returns a state's age in whole ticks of its clock: 0 as it is entered, and while it is
   * inactive.
   */
  public long ticksIn(State state) {
    return (long) age(state.in(wiring()));
  }

  /** Returns a state's age in whole ticks, by name. */
  public long ticksIn(String state) {
    return (long) age(find(state));
  }

  /** Returns a state's age in seconds: its {@code state_time}. */
  public double timeIn(State state) {
    return age(state.in(wiring())) / wiring().model().tickRate();
  }

  /** Returns the {@code state_time} of a state by name. */
  public double timeIn(String state) {
    return age(find(state)) / wiring().model().tickRate();
  }

  /**
   * Returns the ticks that a timer has left, rounded up and counting the current one: 0 just when
   * it is false, and {@link Long#MAX_VALUE} if it never ends.
   */
  public long ticksLeft(Timer timer) {
    return left(timer.in(wiring()));
  }

  /** Returns the ticks that a timer has left, by name. */
  public long ticksLeft(String timer) {
    return left(Handle.find(wiring(), Cell.Kind.TIMER, timer));
  }

  /** Returns the seconds left on a timer, which may be infinite. */
  public double timeLeft(Timer timer) {
    return secondsLeft(timer.in(wiring()));
  }

  /** Returns the seconds left on a timer by name. */
  public double timeLeft(String timer) {
    return secondsLeft(Handle.find(wiring(), Cell.Kind.TIMER, timer));
  }

  /**
   * Returns a numeric var, field or named value. A value or a condition is worked out now, as in a
   * frame: no sensor runs, and nothing is recorded. A definition's first reading of one allocates.
   *
   * @throws MachineException if game code throws
   */
  public double getNumber(Var variable) {
    return Double.longBitsToDouble(read(cell(variable, Cell.Type.NUMBER)));
  }

  /** Returns a numeric var by name. */
  public double getNumber(String variable) {
    return Double.longBitsToDouble(read(cell(variable, Cell.Type.NUMBER)));
  }

  /** Returns a condition, or a var or a field that is true or false. */
  public boolean getBoolean(Var variable) {
    return read(cell(variable, Cell.Type.BOOLEAN)) != 0;
  }

  /** Returns a var that is true or false, by name. */
  public boolean getBoolean(String variable) {
    return read(cell(variable, Cell.Type.BOOLEAN)) != 0;
  }

  /**
   * Returns a var or a field that lists its words, or a value that is text; empty text if an edit
   * has removed it.
   */
  public String getText(Var variable) {
    return readWord(cell(variable, Cell.Type.WORD));
  }

  /** Returns a var that lists its words, by name. */
  public String getText(String variable) {
    return readWord(cell(variable, Cell.Type.WORD));
  }

  /**
   * Writes a var that lists its words, at once.
   *
   * @throws IllegalArgumentException if it does not list the word
   */
  public void set(Var variable, String word) {
    writeWord(cell(variable, Cell.Type.WORD), word);
  }

  /** Writes a var that lists its words by name, at once. */
  public void set(String variable, String word) {
    writeWord(cell(variable, Cell.Type.WORD), word);
  }

  /** Writes a numeric var, at once. */
  public void set(Var variable, double value) {
    write(cell(variable, Cell.Type.NUMBER), Double.doubleToLongBits(value));
  }

  /** Writes a numeric var by name, at once. */
  public void set(String variable, double value) {
    write(cell(variable, Cell.Type.NUMBER), Double.doubleToLongBits(value));
  }

  /** Writes a var that is true or false, at once. */
  public void set(Var variable, boolean value) {
    write(cell(variable, Cell.Type.BOOLEAN), value ? 1 : 0);
  }

  /** Writes a var that is true or false by name, at once. */
  public void set(String variable, boolean value) {
    write(cell(variable, Cell.Type.BOOLEAN), value ? 1 : 0);
  }

  /**
   * Gives this machine its own value of a numeric param; that of a duration is in seconds. It acts
   * as the same edit of the file would, and params that are made from it follow. Before the start,
   * so do vars. Snapshots, checksums, saves, recordings and reloads carry it. A machine's first
   * such call allocates, and a definition's first compiles code that all its machines then share.
   */
  public void setParam(Param param, double value) {
    writeParam(param.in(wiring()), Cell.Type.NUMBER, Double.doubleToLongBits(value));
  }

  /** Sets a numeric param by name. */
  public void setParam(String param, double value) {
    writeParam(findParam(param), Cell.Type.NUMBER, Double.doubleToLongBits(value));
  }

  /** Gives this machine its own value of a param that is true or false. */
  public void setParam(Param param, boolean value) {
    writeParam(param.in(wiring()), Cell.Type.BOOLEAN, value ? 1 : 0);
  }

  /** Sets a param that is true or false, by name. */
  public void setParam(String param, boolean value) {
    writeParam(findParam(param), Cell.Type.BOOLEAN, value ? 1 : 0);
  }

  /** Drops this machine's own value of a param, which then follows the definition again. */
  public void resetParam(Param param) {
    resetParam(param.in(wiring()));
  }

  /** Drops this machine's own value of a param by name. */
  public void resetParam(String param) {
    resetParam(findParam(param));
  }

  /** Returns the value that a numeric param has for this machine. */
  public double numberParam(Param param) {
    return Double.longBitsToDouble(readParam(param.in(wiring()), Cell.Type.NUMBER));
  }

  /** Returns a numeric param by name. */
  public double numberParam(String param) {
    return Double.longBitsToDouble(readParam(findParam(param), Cell.Type.NUMBER));
  }

  /** Returns the value that a param that is true or false has for this machine. */
  public boolean booleanParam(Param param) {
    return readParam(param.in(wiring()), Cell.Type.BOOLEAN) != 0;
  }

  /** Returns a param that is true or false, by name. */
  public boolean booleanParam(String param) {
    return readParam(findParam(param), Cell.Type.BOOLEAN) != 0;
  }

  /** Returns the number of the tick that ran last, or is running; starting is tick 0. */
  public long tickCount() {
    return slots()[Layout.TICK];
  }

  /**
   * Adds a listener, which is told after those added earlier. Adding allocates; being told does
   * not.
   */
  public StateMachine<C> addListener(Listener<? super C> listener) {
    executable().states(); // Makes the handles now, and not in a tick.
    Instance.of(this)
        .attach(new GameExecutable.ListenerProbe<>(this, Objects.requireNonNull(listener)));
    return this;
  }

  /** Removes a listener, if it was added. Allocates. */
  public void removeListener(Listener<? super C> listener) {
    Instance.of(this).detach(new GameExecutable.ListenerProbe<>(this, listener));
  }

  /** Calls the debug-draw hook of each sensor that the definition uses. It runs no sensor. */
  public void drawSensors() {
    List<Consumer<? super C>> hooks = executable().debugDraws;
    for (int i = 0; i < hooks.size(); i++) {
      hooks.get(i).accept(context());
    }
  }

  /**
   * Copies the machine's whole state into a snapshot.
   *
   * @throws SaveException if the snapshot is another definition's
   */
  public void saveTo(Snapshot snapshot) {
    snapshot.take(this);
  }

  /**
   * Puts back a snapshot's state. No action runs and no listener is told.
   *
   * @throws SaveException if the snapshot is another definition's
   */
  public void restore(Snapshot snapshot) {
    snapshot.give(this);
  }

  /** Returns a hash of the machine's whole state. Equal states give equal sums on every JVM. */
  public long checksum() {
    return Checksums.ofState(this);
  }

  /** Returns the machine's whole state as versioned JSON, keyed by names. Allocates. */
  public String save() {
    return SaveWriter.write(Saved.of(Instance.of(this)));
  }

  /**
   * Puts back what {@link #save} gave, also if the definition has been edited since. Allocates.
   *
   * <p>The machine becomes the variant that the save names. No action runs, except where an edit
   * leaves states to be entered that were not active in the save: those are entered as usual, with
   * their {@code enter} actions and listeners.
   *
   * @return what could not be kept; empty if everything was
   * @throws SaveException if the text is cut short, damaged, newer or another machine's; the
   *     machine is then as it was
   * @throws MachineException if game code throws
   */
  public List<Loss> load(String saved) {
    Saved state;
    try {
      state = SaveReader.read(saved);
      state.requireSameMachine(wiring().model());
    } catch (BadSave bad) {
      throw new SaveException(bad);
    }
    String name = Objects.requireNonNullElse(state.variant(), definition().variantName());
    Executable variant = executable().withVariant(name);
    List<Mapping.Lost> losses =
        new ArrayList<>(
            Mapping.apply(state, variant == null ? executable() : variant, Instance.of(this)));
    if (variant == null && !name.isEmpty()) {
      losses.add(Mapping.Lost.variant(name, wiring().model()));
    }
    return Loss.of(losses);
  }

  /**
   * Moves the machine to an edited definition, by the same mapping as {@link #load}. Listeners and
   * handles keep working. Allocates.
   *
   * @return what could not be kept; empty if everything was
   * @throws MachineException if game code throws
   */
  public List<Loss> migrate(Definition<C> edited) {
    return Loss.of(
        edited.executable().migrationFrom(executable()).move(Instance.of(this), Instance.of(this)));
  }

  /** Returns the definition that the machine runs now. */
  public Definition<C> definition() {
    return executable().definition;
  }

  /** Returns the context that the machine was made with, or last reset to. */
  @SuppressWarnings("unchecked") // It was made with a C.
  public C context() {
    return (C) untypedContext();
  }

  /** Returns the machine's name, active states and tick. Allocates. */
  @Override
  public String toString() {
    return Words.plain(wiring().model().name()) + " " + activeStates() + " at tick " + tickCount();
  }

  @SuppressWarnings("unchecked") // It is only ever given that of a Definition<C>.
  GameExecutable<C> executable() {
    return (GameExecutable<C>) wiring().executable();
  }

  private @Nullable StateDef find(String reference) {
    StateDef state = executable().nameIndex().state(reference);
    if (state == null && !wiring().retired().hadState(reference)) {
      throw UnknownName.state(executable(), reference);
    }
    executable().noteAsked(Cell.Kind.AGE, reference);
    return state != null ? state : wiring().retired().state(reference);
  }

  private boolean isActive(@Nullable StateDef state) {
    return state != null && ActiveStates.isActive(this, state);
  }

  private double age(@Nullable StateDef state) {
    return state == null ? 0 : ActiveStates.age(this, state);
  }

  private long left(int timer) {
    long ticks = timer == Handle.GONE ? 0 : layout().ticksLeft(slots(), timer);
    return Ticks.isForever(ticks) ? Long.MAX_VALUE : ticks;
  }

  private double secondsLeft(int timer) {
    return timer == Handle.GONE
        ? 0
        : layout().cell(Cell.Kind.TIMER, timer).ticks(slots()) / wiring().model().tickRate();
  }

  /** Returns the cell of a var, a field or a named value; null if an edit has taken it away. */
  private @Nullable Cell cell(Var handle, Cell.Type type) {
    Cell.Kind kind = handle.kindIn(wiring());
    return Handle.typed(wiring(), kind, handle.in(wiring(), kind), type);
  }

  private @Nullable Cell cell(String name, Cell.Type type) {
    Cell.Kind kind = Var.kindOf(executable(), wiring().retired(), name);
    return Handle.typed(wiring(), kind, Handle.find(wiring(), kind, name), type);
  }

  private long read(@Nullable Cell cell) {
    return cell == null
        ? 0
        : cell.kind() == Cell.Kind.VALUE
            ? wiring().named(cell.index()).bits(this)
            : slots()[cell.slot()];
  }

  private String readWord(@Nullable Cell cell) {
    return cell == null
        ? ""
        : cell.kind() == Cell.Kind.VALUE
            ? wiring().named(cell.index()).text(this)
            : cell.words().get((int) read(cell));
  }

  private void write(@Nullable Cell cell, long bits) {
    if (cell != null && isWritable(cell)) {
      assign(cell.index(), bits);
    }
  }

  private void writeWord(@Nullable Cell cell, String word) {
    if (cell != null && isWritable(cell)) {
      assign(cell.index(), UnknownName.place(cell, word));
    }
  }

  /** A var that an edit has made a value goes quiet, as one that it has removed does. */
  private boolean isWritable(Cell cell) {
    if (cell.kind() != Cell.Kind.VAR && !wiring().retired().had(Cell.Kind.VAR, cell.name())) {
      throw new IllegalArgumentException(
          Words.quote(cell.name()) + " can only be read, since it is not a var");
    }
    return cell.kind() == Cell.Kind.VAR;
  }

  private int findParam(String name) {
    return Handle.find(wiring(), Cell.Kind.PARAM, name);
  }

  private long readParam(int param, Cell.Type type) {
    Cell cell = Handle.typed(wiring(), Cell.Kind.PARAM, param, type);
    return cell == null ? 0 : MachineParams.bits(this, cell);
  }

  private void writeParam(int param, Cell.Type type, long bits) {
    Cell cell = Handle.typed(wiring(), Cell.Kind.PARAM, param, type);
    if (cell != null) {
      MachineParams.set(this, cell, bits);
    }
  }

  private void resetParam(int param) {
    if (param != Handle.GONE) {
      MachineParams.reset(this, layout().cell(Cell.Kind.PARAM, param));
    }
  }
}
