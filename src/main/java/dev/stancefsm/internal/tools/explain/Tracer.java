package dev.stancefsm.internal.tools.explain;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.ActiveStates;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Watches the real evaluation of each tick, and keeps a {@link TickTrace} of the last. */
public final class Tracer implements Probe {
  private final Readings readings = new Readings();
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<TickTrace.TimerReading> timers = new ArrayList<>();

  /** The last tick in which each trigger was true, as far as this tracer has seen. */
  private final Map<String, Long> lastSent = new HashMap<>();

  /** Each state that was active at some time in this tick, by id. */
  private final Map<Integer, StateDef> involved = new TreeMap<>();

  /** Why a state's remaining transitions were not tried. The first reason stands. */
  private final Map<StateDef, Attempt.Verdict> verdicts = new HashMap<>();

  private final Map<StateDef, TransitionDef> causes = new HashMap<>();
  private final List<TransitionDef> taken = new ArrayList<>();

  /** The transition or the timer whose condition is being read. */
  private @Nullable Attempt trying;

  private @Nullable TimerDef timer;

  /** False until a tick begins, so that a tracer attached in the middle of one ignores the rest. */
  private boolean inTick;

  private @Nullable TickTrace last;

  /** Returns the trace of the last tick that ended, or failed, since this tracer was attached. */
  public @Nullable TickTrace last() {
    return last;
  }

  @Override
  public Depth depth() {
    return Depth.EVALUATION;
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    inTick = true;
    trying = null;
    timer = null;
    readings.clear();
    attempts.clear();
    timers.clear();
    involved.clear();
    verdicts.clear();
    causes.clear();
    taken.clear();
    for (StateDef state : ActiveStates.list(machine)) {
      involved.put(state.id(), state);
    }
    for (TriggerDef trigger : machine.model().triggers()) {
      if (!starting && machine.isWaiting(trigger.index())) {
        lastSent.put(trigger.name(), machine.tickCount() + 1);
      }
    }
  }

  @Override
  public void replaced(Instance machine) {
    lastSent.values().removeIf(tick -> tick > machine.tickCount());
  }

  @Override
  public void evaluated(Instance machine, Expr part, Value value) {
    long history = 0;
    if (part instanceof Expr.TimerRef reference) {
      history = machine.slots()[machine.executable().layout().timer(reference.index())];
    } else if (part instanceof Expr.TriggerRef reference) {
      Long sent = lastSent.get(reference.name());
      history = sent == null ? -1 : machine.tickCount() - sent;
    }
    if (inTick) {
      readings.add(part, value, history);
    }
  }

  @Override
  public void traced(Instance machine, Event event, int subject) {
    if (!inTick) {
      return;
    }
    conclude(machine, event == Event.HELD ? Attempt.Verdict.RAN : Attempt.Verdict.FALSE);
    Model definition = machine.model();
    if (event == Event.TRYING) {
      TransitionDef transition = definition.transitions().get(subject);
      Layout layout = machine.executable().layout();
      trying =
          new Attempt(
              transition,
              Attempt.Verdict.FALSE,
              null,
              layout.age(machine.slots(), transition.source()),
              layout.waitLength(machine.slots(), transition),
              null);
    } else if (event == Event.READING_TIMER) {
      timer = definition.timers().get(subject);
    } else if (event == Event.STAYED) {
      endSearch(Attempt.Verdict.STAYED);
    } else if (event == Event.OVERRULED) {
      StateDef state = definition.states().get(subject);
      for (TransitionDef outer : taken) {
        if (outer.source().encloses(state)) {
          blame(state, Attempt.Verdict.OVERRULED, outer);
        }
      }
    }
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    if (inTick) {
      taken.add(transition);
      endSearch(Attempt.Verdict.TAKEN);
    }
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    if (inTick) {
      involved.put(state.id(), state);
      verdicts.putIfAbsent(state, Attempt.Verdict.JUST_ENTERED);
    }
  }

  @Override
  public void exited(Instance machine, StateDef state) {
    if (inTick) {
      blame(state, Attempt.Verdict.LEFT, taken.get(taken.size() - 1));
    }
  }

  @Override
  public void failed(Instance machine, Failure failure) {
    trying = null;
    timer = null;
    finished(machine);
  }

  @Override
  public void finished(Instance machine) {
    if (!inTick) {
      return;
    }
    conclude(machine, Attempt.Verdict.FALSE);
    BitSet tried = new BitSet();
    for (Attempt attempt : attempts) {
      tried.set(attempt.transition().id());
    }
    for (StateDef state : involved.values()) {
      for (TransitionDef transition : state.transitions()) {
        if (!tried.get(transition.id())) {
          attempts.add(
              new Attempt(
                  transition,
                  verdicts.getOrDefault(state, Attempt.Verdict.INTERRUPTED),
                  null,
                  0,
                  0,
                  causes.get(state)));
        }
      }
    }
    last = new TickTrace(machine.tickCount(), List.copyOf(attempts), List.copyOf(timers));
    inTick = false;
  }

  /** Files the condition that was being read, now that something else has happened. */
  private void conclude(Instance machine, Attempt.Verdict verdict) {
    if (timer != null && timer.start() != null) {
      timers.add(
          new TickTrace.TimerReading(
              timer, Objects.requireNonNull(readings.take(timer.start(), machine.tickCount()))));
    } else if (trying != null) {
      Expr when = trying.transition().when();
      Reading condition = when == null ? null : readings.take(when, machine.tickCount());
      boolean waiting = trying.age() < trying.length();
      attempts.add(
          new Attempt(
              trying.transition(),
              waiting ? Attempt.Verdict.WAITING : verdict,
              condition,
              trying.age(),
              trying.length(),
              null));
    }
    timer = null;
    trying = null;
  }

  /** Gives the transition that has just held its final verdict. */
  private void endSearch(Attempt.Verdict verdict) {
    Attempt held = attempts.remove(attempts.size() - 1);
    attempts.add(
        new Attempt(held.transition(), verdict, held.condition(), held.age(), held.length(), null));
    verdicts.remove(held.transition().source());
    blame(held.transition().source(), Attempt.Verdict.OUTRANKED, held.transition());
  }

  private void blame(StateDef state, Attempt.Verdict verdict, TransitionDef cause) {
    if (verdicts.putIfAbsent(state, verdict) == null) {
      causes.put(state, cause);
    }
  }
}
