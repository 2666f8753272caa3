package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.PauseParts;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the real evaluation of one tick, to find what became of each transition. */
final class EvaluationBuilder {
  private record Seen(Expr expr, Value value, long history, @Nullable Progress progress) {}

  /** Why a state's remaining transitions were not tried. */
  private record Skipped(
      Attempt.Verdict verdict, @Nullable TransitionDef cause, @Nullable Pause pause) {
    Skipped(Attempt.Verdict verdict) {
      this(verdict, null, null);
    }

    Attempt of(TransitionDef transition, TickEvent.@Nullable Sent send) {
      return new Attempt(transition, verdict, null, 0, 0, cause, send, null, null, pause);
    }
  }

  /** One send's visit to the states that were active as it began, and why any passed it by. */
  private record Delivery(
      TickEvent.Sent send, List<StateDef> states, Map<StateDef, Skipped> skipped, BitSet tried) {}

  private static final Skipped INTERRUPTED = new Skipped(Attempt.Verdict.INTERRUPTED);
  private static final Skipped JUST_ENTERED = new Skipped(Attempt.Verdict.JUST_ENTERED);

  private final Instance machine;
  private final Map<String, Long> lastSent;
  private final Map<String, Progress> sequences;
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<Evaluation.TimerStart> timers = new ArrayList<>();
  private final List<TransitionDef> taken = new ArrayList<>();
  private final List<Delivery> deliveries = new ArrayList<>();

  /** The active states that are paused, until the one whose pause it is has been left. */
  private final Map<StateDef, Skipped> paused = new HashMap<>();

  /** The places among the attempts of those that await a draw, and of the last one that held. */
  private final List<Integer> weighed = new ArrayList<>();

  private int held;

  /** The values of the condition that is being read, innermost first. */
  private final Deque<Seen> seen = new ArrayDeque<>();

  /** Each state that was active at some time in this tick, by id. */
  private final Map<Integer, StateDef> involved = new TreeMap<>();

  /** For transitions without {@code on}. The first reason for a state stands. */
  private final Map<StateDef, Skipped> skipped = new HashMap<>();

  /** The transition or the timer whose condition is being read. */
  private @Nullable Attempt trying;

  private @Nullable TimerDef timer;
  private long[] deadlines = {};
  private boolean readingPause;

  /**
   * Begins with a machine that is about to tick.
   *
   * @param lastSent the last tick in which each trigger was true
   * @param sequences how each stands, by its timer's name; this keeps it up to date
   */
  EvaluationBuilder(Instance machine, Map<String, Long> lastSent, Map<String, Progress> sequences) {
    this.machine = machine;
    this.lastSent = lastSent;
    this.sequences = sequences;
    for (StateDef state : machine.activeStates()) {
      involved.put(state.id(), state);
    }
  }

  void evaluated(Expr part, Value value) {
    long history = 0;
    Progress progress = null;
    if (part instanceof Expr.TimerRef reference) {
      history =
          Tracer.deadline(
              machine,
              machine.layout().cell(Cell.Kind.TIMER, reference.index()),
              machine.tickCount() - (readingPause ? 1 : 0));
      progress = sequences.get(reference.name());
    } else if (part instanceof Expr.TriggerRef reference) {
      Long sent = lastSent.get(reference.name());
      history = sent == null ? -1 : machine.tickCount() - sent;
    } else if (Expr.Compare.countsTicks(part)) {
      history = machine.model().tickRate();
    }
    seen.add(new Seen(part, value, history, progress));
  }

  void traced(Event event, int subject) {
    conclude(
        event == Event.HELD
            ? Attempt.Verdict.RAN
            : event == Event.WEIGHED ? Attempt.Verdict.NOT_DRAWN : Attempt.Verdict.FALSE);
    Model model = machine.model();
    readingPause = event == Event.READING_PAUSE;
    switch (event) {
      case TRYING -> trying = begin(model.transitions().get(subject));
      case READING_TIMER -> {
        timer = model.timers().get(subject);
        deadlines = Progress.deadlines(machine, timer);
      }
      case WEIGHED -> weigh(numberIn(subject));
      case DRAWN -> draw(numberIn(subject));
      case HELD -> hold(subject);
      case STAYED -> endSearch(Attempt.Verdict.STAYED, null);
      case PROMPTED -> endSearch(Attempt.Verdict.PROMPTED, null);
      case PASSED_OVER ->
          attempts.add(
              begin(model.transitions().get(subject)).ending(Attempt.Verdict.FINAL, null, null));
      case OVERRULED -> overruled(model.states().get(subject));
      case TRIGGER_CONSUMED -> consumed(model.triggers().get(subject).name());
      default -> {}
    }
  }

  /** Is told in place of {@link #traced} that a {@code paused} has held, and returns why it did. */
  Pause paused(Pause bare) {
    TimerDef own = bare.timer();
    PauseParts parts = PauseParts.of(bare.state(), machine.model().semantics());
    Expr expr = own != null ? own.paused() : bare.frozen() ? parts.freezing() : parts.ordinary();
    Pause pause =
        new Pause(
            bare.state(),
            own,
            bare.frozen(),
            part(Objects.requireNonNull(expr), machine.tickCount() - 1));
    for (StateDef active : involved.values()) {
      if (pause.covers(active)) {
        paused.put(active, new Skipped(Attempt.Verdict.PAUSED, null, pause));
      }
    }
    skipped.putAll(paused);
    return pause;
  }

  void delivering(TickEvent.Sent send) {
    conclude(Attempt.Verdict.FALSE);
    deliveries.add(new Delivery(send, machine.activeStates(), new HashMap<>(paused), new BitSet()));
  }

  private Delivery delivery() {
    return deliveries.get(deliveries.size() - 1);
  }

  private Attempt begin(TransitionDef transition) {
    TickEvent.Sent send = null;
    if (!transition.on().isEmpty()) {
      send = delivery().send();
      delivery().tried().set(transition.id());
    }
    Cell acted = machine.layout().clocks().acted(transition);
    return new Attempt(
        transition,
        acted != null && acted.read(machine.slots()) != 0
            ? Attempt.Verdict.SPENT
            : Attempt.Verdict.FALSE,
        null,
        machine.age(transition.source()),
        machine.waitLength(transition),
        null,
        send,
        null,
        null,
        null);
  }

  private double numberIn(int slot) {
    return Double.longBitsToDouble(machine.slots()[slot]);
  }

  private void weigh(double weight) {
    int last = attempts.size() - 1;
    attempts.set(last, attempts.get(last).with(new Odds(weight, 0, 0, 0)));
    if (weight > 0) {
      weighed.add(last);
    }
  }

  private void draw(double drawn) {
    double total = 0;
    for (int place : weighed) {
      total += weight(place);
    }
    double from = 0;
    for (int place : weighed) {
      attempts.set(place, attempts.get(place).with(new Odds(weight(place), from, total, drawn)));
      from += weight(place);
    }
    weighed.clear();
  }

  private double weight(int place) {
    return Objects.requireNonNull(attempts.get(place).odds()).weight();
  }

  /** One that is drawn need not be the last that was tried. */
  private void hold(int transition) {
    held = attempts.size() - 1;
    while (attempts.get(held).transition().id() != transition) {
      held--;
    }
    attempts.set(
        held, attempts.get(held).ending(Attempt.Verdict.RAN, attempts.get(held).condition(), null));
  }

  private void overruled(StateDef state) {
    for (TransitionDef outer : taken) {
      if (outer.on().isEmpty() && outer.source().encloses(state)) {
        skipped.putIfAbsent(state, new Skipped(Attempt.Verdict.OVERRULED, outer, null));
      }
    }
  }

  private void consumed(String trigger) {
    if (!deliveries.isEmpty() && delivery().send().trigger().equals(trigger)) {
      for (StateDef state : delivery().states()) {
        delivery().skipped().putIfAbsent(state, new Skipped(Attempt.Verdict.CONSUMED));
      }
    }
  }

  void taking(TransitionDef transition, StateDef to) {
    taken.add(transition);
    endSearch(Attempt.Verdict.TAKEN, to);
    for (StateDef state = to; !deliveries.isEmpty() && !state.isRoot(); state = state.parent()) {
      if (transition.source().encloses(state) && state != to) {
        delivery()
            .skipped()
            .putIfAbsent(state, new Skipped(Attempt.Verdict.OVERRULED, transition, null));
      }
    }
  }

  void entered(StateDef state) {
    involved.put(state.id(), state);
    skipped.putIfAbsent(state, JUST_ENTERED);
    if (!state.isRoot() && paused.containsKey(state.parent())) {
      paused.put(state, paused.get(state.parent()));
    }
  }

  void exited(StateDef state) {
    paused.remove(state);
    Skipped left = new Skipped(Attempt.Verdict.LEFT, taken.get(taken.size() - 1), null);
    skipped.putIfAbsent(state, left);
    if (!deliveries.isEmpty()) {
      delivery().skipped().putIfAbsent(state, left);
    }
  }

  /** Ends the tick. If it is not whole, a condition that was half read counts as not tried. */
  Evaluation build(boolean whole) {
    if (whole) {
      conclude(Attempt.Verdict.FALSE);
    }
    BitSet tried = new BitSet();
    for (Attempt attempt : attempts) {
      tried.set(attempt.transition().id());
    }
    for (StateDef state : involved.values()) {
      for (TransitionDef transition : state.transitions()) {
        if (!transition.on().isEmpty()) {
          addUndelivered(transition, whole);
        } else if (!tried.get(transition.id())) {
          attempts.add(skipped.getOrDefault(state, INTERRUPTED).of(transition, null));
        }
      }
    }
    return new Evaluation(List.copyOf(attempts), List.copyOf(timers));
  }

  /** Adds an attempt for each send that passed a transition by, or one if no send came to it. */
  private void addUndelivered(TransitionDef transition, boolean whole) {
    StateDef state = transition.source();
    boolean sent = false;
    boolean offered = false;
    for (Delivery each : deliveries) {
      if (transition.on().stream().anyMatch(on -> on.name().equals(each.send().trigger()))) {
        sent = true;
        if (each.states().contains(state)) {
          offered = true;
          if (!each.tried().get(transition.id())) {
            attempts.add(
                each.skipped().getOrDefault(state, INTERRUPTED).of(transition, each.send()));
          }
        }
      }
    }
    if (!offered) {
      attempts.add(whyNotOffered(state, sent, whole).of(transition, null));
    }
  }

  private Skipped whyNotOffered(StateDef state, boolean sent, boolean whole) {
    Skipped why = skipped.getOrDefault(state, INTERRUPTED);
    if (why.verdict() == Attempt.Verdict.PAUSED || why.equals(JUST_ENTERED)) {
      return why;
    } else if (sent) {
      return why.verdict() == Attempt.Verdict.LEFT ? why : JUST_ENTERED;
    }
    return whole ? new Skipped(Attempt.Verdict.NOT_SENT) : INTERRUPTED;
  }

  /** Files the condition that was being read, now that something else has happened. */
  private void conclude(Attempt.Verdict verdict) {
    if (timer != null) {
      timers.add(startOf(timer));
    } else if (trying != null) {
      boolean waiting = trying.age() < trying.length();
      Expr when = trying.transition().when();
      attempts.add(
          trying.ending(
              trying.verdict() == Attempt.Verdict.SPENT
                  ? trying.verdict()
                  : waiting ? Attempt.Verdict.WAITING : verdict,
              when == null || seen.isEmpty() || seen.getLast().expr() != when
                  ? null
                  : part(when, machine.tickCount()),
              null));
    }
    timer = null;
    trying = null;
    seen.clear();
  }

  private Evaluation.TimerStart startOf(TimerDef read) {
    List<ConditionPart> steps = new ArrayList<>();
    read.steps().forEach(step -> steps.add(part(step, machine.tickCount())));
    steps.add(part(Objects.requireNonNull(read.start()), machine.tickCount()));
    Progress progress =
        read.steps().isEmpty()
            ? null
            : sequences.compute(
                read.name(),
                (name, earlier) -> Progress.of(machine, read, deadlines, steps, earlier));
    return new Evaluation.TimerStart(read, List.copyOf(steps), progress);
  }

  /** Gives the transition that has just held its final verdict. */
  private void endSearch(Attempt.Verdict verdict, @Nullable StateDef to) {
    Attempt last = attempts.get(held);
    attempts.set(held, last.ending(verdict, last.condition(), to));
    (last.delivery() == null ? skipped : delivery().skipped())
        .put(
            last.transition().source(),
            new Skipped(Attempt.Verdict.OUTRANKED, last.transition(), null));
  }

  /** Takes the tree of an expression off the values seen. Its timers are as a tick had them. */
  private ConditionPart part(Expr expr, long tick) {
    List<ConditionPart> parts = new ArrayList<>();
    for (Expr operand : expr instanceof Expr.Ask ? List.<Expr>of() : expr.operands()) {
      parts.add(
          isNextRead(expr, parts)
              ? part(operand, tick)
              : new ConditionPart(operand, null, 0, tick, null, List.of()));
    }
    Seen own = seen.remove();
    return new ConditionPart(
        expr, own.value(), own.history(), tick, own.progress(), List.copyOf(parts));
  }

  /** An {@code and} or an {@code or} stops once it is decided, and a choice reads one side. */
  private static boolean isNextRead(Expr expr, List<ConditionPart> earlier) {
    if (earlier.isEmpty()) {
      return true;
    } else if (expr instanceof Expr.Choice) {
      return Value.of(earlier.size() == 1).equals(earlier.get(0).value());
    }
    return !(expr instanceof Expr.Logic logic)
        || Value.of(logic.all()).equals(earlier.get(earlier.size() - 1).value());
  }
}
