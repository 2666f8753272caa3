package dev.stancefsm.internal.tools.trace;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.ActiveStates;
import dev.stancefsm.internal.run.Instance;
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
  private record Seen(Expr expr, Value value, long history) {}

  /** Why a state's remaining transitions were not tried. */
  private record Skipped(Attempt.Verdict verdict, @Nullable TransitionDef cause) {}

  private static final Skipped INTERRUPTED = new Skipped(Attempt.Verdict.INTERRUPTED, null);

  private final Instance machine;
  private final Map<String, Long> lastSent;
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<Evaluation.TimerStart> timers = new ArrayList<>();
  private final List<TransitionDef> taken = new ArrayList<>();

  /** The values of the condition that is being read, innermost first. */
  private final Deque<Seen> seen = new ArrayDeque<>();

  /** Each state that was active at some time in this tick, by id. */
  private final Map<Integer, StateDef> involved = new TreeMap<>();

  /** The first reason for a state stands. */
  private final Map<StateDef, Skipped> skipped = new HashMap<>();

  /** The transition or the timer whose condition is being read. */
  private @Nullable Attempt trying;

  private @Nullable TimerDef timer;

  /**
   * Begins with a machine that is about to tick, and the last tick in which each trigger was true.
   */
  EvaluationBuilder(Instance machine, Map<String, Long> lastSent) {
    this.machine = machine;
    this.lastSent = lastSent;
    for (StateDef state : ActiveStates.list(machine)) {
      involved.put(state.id(), state);
    }
  }

  void evaluated(Expr part, Value value) {
    long history = 0;
    if (part instanceof Expr.TimerRef reference) {
      history = Tracer.timerSlot(machine, reference.index());
    } else if (part instanceof Expr.TriggerRef reference) {
      Long sent = lastSent.get(reference.name());
      history = sent == null ? -1 : machine.tickCount() - sent;
    }
    seen.add(new Seen(part, value, history));
  }

  void traced(Event event, int subject) {
    conclude(event == Event.HELD ? Attempt.Verdict.RAN : Attempt.Verdict.FALSE);
    Model model = machine.model();
    if (event == Event.TRYING) {
      TransitionDef transition = model.transitions().get(subject);
      Layout layout = machine.executable().layout();
      long age = layout.age(machine.slots(), transition.source());
      long length = machine.waitLength(transition);
      trying = new Attempt(transition, Attempt.Verdict.FALSE, null, age, length, null);
    } else if (event == Event.READING_TIMER) {
      timer = model.timers().get(subject);
    } else if (event == Event.STAYED) {
      endSearch(Attempt.Verdict.STAYED);
    } else if (event == Event.OVERRULED) {
      StateDef state = model.states().get(subject);
      for (TransitionDef outer : taken) {
        if (outer.source().encloses(state)) {
          skipped.putIfAbsent(state, new Skipped(Attempt.Verdict.OVERRULED, outer));
        }
      }
    }
  }

  void taking(TransitionDef transition) {
    taken.add(transition);
    endSearch(Attempt.Verdict.TAKEN);
  }

  void entered(StateDef state) {
    involved.put(state.id(), state);
    skipped.putIfAbsent(state, new Skipped(Attempt.Verdict.JUST_ENTERED, null));
  }

  void exited(StateDef state) {
    skipped.putIfAbsent(state, new Skipped(Attempt.Verdict.LEFT, taken.get(taken.size() - 1)));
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
      Skipped why = skipped.getOrDefault(state, INTERRUPTED);
      for (TransitionDef transition : state.transitions()) {
        if (!tried.get(transition.id())) {
          attempts.add(new Attempt(transition, why.verdict(), null, 0, 0, why.cause()));
        }
      }
    }
    return new Evaluation(List.copyOf(attempts), List.copyOf(timers));
  }

  /** Files the condition that was being read, now that something else has happened. */
  private void conclude(Attempt.Verdict verdict) {
    if (timer != null && timer.start() != null) {
      timers.add(
          new Evaluation.TimerStart(timer, Objects.requireNonNull(condition(timer.start()))));
    } else if (trying != null) {
      boolean waiting = trying.age() < trying.length();
      attempts.add(
          trying.ending(
              waiting ? Attempt.Verdict.WAITING : verdict, condition(trying.transition().when())));
    }
    timer = null;
    trying = null;
  }

  /** Gives the transition that has just held its final verdict. */
  private void endSearch(Attempt.Verdict verdict) {
    Attempt held = attempts.remove(attempts.size() - 1);
    attempts.add(held.ending(verdict, held.condition()));
    skipped.put(
        held.transition().source(), new Skipped(Attempt.Verdict.OUTRANKED, held.transition()));
  }

  /** Returns the tree of the values seen, or null if the condition was not read to its end. */
  private @Nullable ConditionPart condition(@Nullable Expr expr) {
    ConditionPart whole =
        expr == null || seen.isEmpty() || seen.getLast().expr() != expr ? null : part(expr);
    seen.clear();
    return whole;
  }

  private ConditionPart part(Expr expr) {
    long tick = machine.tickCount();
    List<ConditionPart> parts = new ArrayList<>();
    for (Expr operand : expr instanceof Expr.Ask ? List.<Expr>of() : expr.operands()) {
      parts.add(
          isNextRead(expr, parts)
              ? part(operand)
              : new ConditionPart(operand, null, 0, tick, List.of()));
    }
    Seen own = seen.remove();
    return new ConditionPart(expr, own.value(), own.history(), tick, List.copyOf(parts));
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
