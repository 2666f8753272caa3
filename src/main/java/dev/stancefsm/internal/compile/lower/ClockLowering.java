package dev.stancefsm.internal.compile.lower;

import static dev.stancefsm.internal.compile.lower.ProgramBuilder.NOW;
import static dev.stancefsm.internal.compile.lower.ProgramBuilder.ZERO;

import dev.stancefsm.internal.compile.lower.ExprLowering.Mode;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Pace;
import dev.stancefsm.internal.compile.model.PauseParts;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Reading pauses and time scales, keeping sends out of a freeze, and advancing the clocks. */
final class ClockLowering {
  private static final Operand FULL_SPEED = Operand.ofDouble(1);

  private final ProgramBuilder program;
  private final Layout layout;
  private final Scratch scratch;
  private final ClockSlots clocks;
  private final StateDef root;

  /** The ids of the states that have, or enclose one that has, a clock of its own. */
  private final BitSet clocked = new BitSet();

  /** Likewise for a state that can freeze, and for one whose transitions name a trigger. */
  private final BitSet freezers = new BitSet();

  private final BitSet listeners = new BitSet();

  ClockLowering(ProgramBuilder program) {
    this.program = program;
    this.layout = program.layout;
    this.scratch = layout.scratch;
    this.clocks = layout.clocks();
    this.root = program.machine.root();
    for (StateDef state : program.machine.states()) {
      ProgramBuilder.markUpward(clocked, state, state.hasOwnClock());
      ProgramBuilder.markUpward(
          freezers, state, state.hasOwnClock() && parts(state).freezing() != null);
    }
    for (StateDef state : freezers.isEmpty() ? List.<StateDef>of() : program.machine.states()) {
      ProgramBuilder.markUpward(listeners, state, !triggersOf(state).isEmpty());
    }
  }

  private PauseParts parts(StateDef state) {
    return PauseParts.of(state, program.machine.semantics());
  }

  /** Adds the second step of a tick, and the first half of the third. */
  void readAndAdvance(List<Op> ops) {
    ProgramBuilder.clear(clocks.firstPaused, clocks.firstActed, ops);
    ProgramBuilder.clear(scratch.firstPaused, scratch.endOfPaused, ops);
    for (TimerDef timer : program.machine.timers()) {
      Expr paused = timer.paused();
      int bit = scratch.timerPaused[timer.index()];
      if (paused != null
          && bit != Layout.NONE
          && (program.traced || clocks.pausesWith[timer.index()] == timer.index())) {
        List<Op> note =
            new ArrayList<>(List.of(ProgramBuilder.setBit(scratch.firstPaused, bit, true)));
        program.trace(Event.TIMER_PAUSED, timer.index(), note);
        ExprLowering exprs = new ExprLowering(program, timer.owner()).with(Mode.MAYBE_INACTIVE);
        ops.addAll(ifPaused(exprs, paused, note, List.of()));
      }
    }
    if (!clocked.isEmpty()) {
      ops.add(program.run(Routine.READ_CLOCKS, root));
    }
    if (!listeners.isEmpty()) {
      ops.add(
          new Op.If(
              anyBits(Layout.FIRST_TRIGGERS, layout.firstTimer),
              List.of(program.run(Routine.FIND_FROZEN, root))));
    }
    for (ClockSlots.Shared shared : clocks.shared()) {
      advance(shared.clock(), shared.pace(), shared.timers(), ops);
    }
    if (!clocked.isEmpty()) {
      ops.add(program.run(Routine.ADVANCE, root));
    }
  }

  private List<Op> ifPaused(ExprLowering exprs, Expr test, List<Op> then, List<Op> otherwise) {
    List<Op> ops = new ArrayList<>();
    program.trace(Event.READING_PAUSE, 0, ops);
    ops.add(new Op.If(exprs.with(Mode.LAST_TICK).watched().lower(test), then, otherwise));
    return ops;
  }

  List<Op> readClocks(StateDef state) {
    ExprLowering exprs = new ExprLowering(program, state).with(Mode.OUTER_SCALES);
    PauseParts parts = parts(state);
    List<Op> read = List.of();
    if (parts.freezing() != null) {
      read = ifPaused(exprs, parts.freezing(), notePause(state, Event.FROZEN), read);
    }
    if (parts.ordinary() != null) {
      read = ifPaused(exprs, parts.ordinary(), notePause(state, Event.PAUSED), read);
    }
    List<Op> ops = new ArrayList<>();
    if (read.isEmpty() || state.isRoot() || layout.paces.of(state.parent()).pauses().isEmpty()) {
      ops.addAll(read);
    } else {
      ops.add(new Op.If(isPaused(state.parent()), List.of(), read));
    }
    readScale(exprs.with(Mode.LAST_TICK), ops);
    program.descend(state, Routine.READ_CLOCKS, clocked, ops);
    return ops;
  }

  private List<Op> notePause(StateDef state, Event event) {
    List<Op> note = new ArrayList<>(List.of(ProgramBuilder.set(clocks.paused(state), true)));
    if (event == Event.FROZEN && scratch.frozen[state.id()] != Layout.NONE) {
      note.add(ProgramBuilder.setBit(scratch.firstPaused, scratch.frozen[state.id()], true));
    }
    program.trace(event, state.id(), note);
    return note;
  }

  /** Adds the reading of the time scale of the state of some expressions, if it has one. */
  void readScale(ExprLowering exprs, List<Op> ops) {
    Expr scale = exprs.state().behaviour().timeScale();
    if (scale != null) {
      ops.add(
          new Op.Store(
              layout.states().scale[exprs.state().id()],
              Primitive.AS_SCALE.of(exprs.with(Mode.OUTER_SCALES).lower(scale))));
    }
  }

  /** Tests whether this tick has paused a state, or one around it. */
  Operand isPaused(StateDef state) {
    return isStopped(layout.paces.of(state));
  }

  private Operand isStopped(Pace pace) {
    List<Operand> tests = new ArrayList<>();
    for (StateDef pauser : pace.pauses()) {
      tests.add(ProgramBuilder.isSet(clocks.paused(pauser)));
    }
    if (pace.timer() != null) {
      tests.add(
          ProgramBuilder.hasBit(scratch.firstPaused, scratch.timerPaused[pace.timer().index()]));
    }
    return ProgramBuilder.any(tests);
  }

  /** Tests whether a state that can freeze has done so. */
  private Operand isFrozen(StateDef state) {
    int bit = scratch.frozen[state.id()];
    return bit == Layout.NONE
        ? ProgramBuilder.isSet(clocks.paused(state))
        : ProgramBuilder.hasBit(scratch.firstPaused, bit);
  }

  /** Adds the tests that a timer reads its {@code start} through each pause that stops it. */
  void addListening(TimerDef timer, List<Operand> tests) {
    for (StateDef pauser : layout.paces.of(timer).pauses()) {
      Operand running = new Operand.Not(ProgramBuilder.isSet(clocks.paused(pauser)));
      if (parts(pauser).ordinary() != null) {
        tests.add(
            parts(pauser).freezing() == null
                ? running
                : ProgramBuilder.any(List.of(running, isFrozen(pauser))));
      }
    }
  }

  List<Op> findFrozen(StateDef state) {
    List<Op> inside = new ArrayList<>();
    program.descend(state, Routine.FIND_FROZEN, freezers, inside);
    return parts(state).freezing() == null
        ? inside
        : List.of(
            new Op.If(isFrozen(state), List.of(program.run(Routine.POSTPONE, state)), inside));
  }

  List<Op> postpone(StateDef state) {
    List<Op> ops = new ArrayList<>();
    BitSet triggers = triggersOf(state);
    for (int i = triggers.nextSetBit(0); i >= 0; i = triggers.nextSetBit(i + 1)) {
      ops.add(
          new Op.If(
              ProgramBuilder.hasBits(Layout.triggerSlot(i), Layout.trueBit(i)),
              List.of(new Op.Do(new Operand.Request(Operand.Verb.POSTPONE, i, 0)))));
    }
    program.descend(state, Routine.POSTPONE, listeners, ops);
    return ops;
  }

  private static BitSet triggersOf(StateDef state) {
    BitSet triggers = new BitSet();
    for (TransitionDef transition : state.transitions()) {
      List<Expr> parts = Walk.throughNames(transition.when());
      parts.addAll(transition.on());
      for (Expr part : parts) {
        if (part instanceof Expr.TriggerRef trigger) {
          triggers.set(trigger.index());
        }
      }
    }
    return triggers;
  }

  List<Op> advance(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.hasOwnClock()) {
      advance(layout.states().clock(state), layout.paces.of(state), List.of(), ops);
    }
    program.descend(state, Routine.ADVANCE, clocked, ops);
    return ops;
  }

  /**
   * Advances a clock unless it is stopped, and notes the ends of those of its timers that are
   * sampled.
   */
  private void advance(Clock clock, Pace pace, List<TimerDef> timers, List<Op> ops) {
    Operand now = Operand.load(clock.slot());
    Operand next = Primitive.ADD.of(now, gain(pace));
    List<Op> run = new ArrayList<>();
    for (TimerDef timer : timers) {
      Cell ended = layout.named(Cell.Kind.SAMPLE, timer.name());
      if (ended != null) {
        Operand deadline = Operand.load(layout.timer(timer.index()));
        run.add(
            new Op.If(
                ProgramBuilder.all(
                    List.of(
                        new Operand.Compare(Relation.LESS, now, deadline),
                        new Operand.Compare(Relation.AT_MOST, deadline, next))),
                List.of(new Op.Store(ended.slot(), ProgramBuilder.ENDED_NOW))));
      }
    }
    run.add(new Op.Store(clock.slot(), next));
    if (pace.isScaled()) {
      run.add(
          new Op.If(
              new Operand.Compare(Relation.GREATER, now, Operand.ofLong(2 * Clock.FAR)),
              List.of(new Op.Do(new Operand.Request(Operand.Verb.SET_BACK, 0, clock.slot())))));
    }
    ops.add(new Op.If(isStopped(pace), List.of(), run));
  }

  /** Returns what a clock gains in a tick that does not pause it. */
  private Operand gain(Pace pace) {
    Operand gain = Operand.ofLong(pace.unit());
    for (StateDef scaler : pace.scales()) {
      gain = Primitive.SCALED.of(gain, scale(scaler));
    }
    return gain;
  }

  /** Returns what an active state's clock gained in the last tick. */
  Operand lastGain(StateDef state) {
    return new Operand.Select(isPaused(state), ZERO, gain(layout.paces.of(state)));
  }

  private Operand scale(StateDef state) {
    Operand own = new Operand.Load(Kind.DOUBLE, layout.states().scale[state.id()]);
    return state.isRoot() ? own : new Operand.Select(program.isActive(state), own, FULL_SPEED);
  }

  /** Returns seconds times the scales of a state and of those around it. */
  Operand scaled(Operand seconds, StateDef state) {
    Operand product = null;
    for (StateDef scaler : layout.paces.of(state).scales()) {
      product =
          product == null
              ? scale(scaler)
              : new Operand.Arithmetic(Operator.MULTIPLY, product, scale(scaler));
    }
    return product == null ? seconds : new Operand.Arithmetic(Operator.MULTIPLY, seconds, product);
  }

  /** Adds the noting of this tick's edges for the states that are paused. */
  void noteMissed(List<Op> ops) {
    List<Op> notes = new ArrayList<>();
    for (StateDef pauser : clocks.missed.keySet()) {
      List<Op> own = new ArrayList<>();
      for (ClockSlots.Missed edge : missedBy(pauser)) {
        Operand change = Operand.load(layout.sample(edge.sample().index()));
        own.add(
            new Op.If(
                ProgramBuilder.any(
                    List.of(
                        new Operand.Compare(
                            Relation.EQUAL, change, Primitive.ADD.of(NOW, Operand.ofLong(1))),
                        new Operand.Compare(Relation.EQUAL, change, ProgramBuilder.ENDED_NOW))),
                List.of(ProgramBuilder.set(edge.bit(), true))));
      }
      notes.add(new Op.If(isActiveAndPaused(pauser), own));
    }
    if (!notes.isEmpty()) {
      ops.add(new Op.If(anyBits(clocks.firstPaused, clocks.firstActed), notes));
    }
  }

  /** Adds the forgetting of the edges that the states which ran in this tick have now seen. */
  void forgetMissed(List<Op> ops) {
    List<Op> forget = new ArrayList<>();
    for (StateDef pauser : clocks.missed.keySet()) {
      List<Op> own = new ArrayList<>();
      for (ClockSlots.Missed edge : missedBy(pauser)) {
        own.add(ProgramBuilder.set(edge.bit(), false));
      }
      forget.add(new Op.If(isActiveAndPaused(pauser), List.of(), own));
    }
    if (!forget.isEmpty()) {
      ops.add(new Op.If(anyBits(clocks.firstMissed, clocks.endOfMissed), forget));
    }
  }

  private Collection<ClockSlots.Missed> missedBy(StateDef pauser) {
    return Objects.requireNonNull(clocks.missed.get(pauser)).values();
  }

  private Operand isActiveAndPaused(StateDef state) {
    return ProgramBuilder.all(List.of(program.isActive(state), isPaused(state)));
  }

  private static Operand anyBits(int from, int to) {
    List<Operand> tests = new ArrayList<>();
    for (int slot = from; slot < to; slot++) {
      tests.add(new Operand.Compare(Relation.UNEQUAL, Operand.load(slot), ZERO));
    }
    return ProgramBuilder.any(tests);
  }
}
