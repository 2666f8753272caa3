package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The order of a tick, written as plainly as the manual states it and sharing nothing with
 * lowering: sets and maps, counting timers and recursion. The engine must agree with it.
 */
public final class Oracle {
  private final Model machine;
  private final OracleValues values;

  private final Map<TransitionDef, Double> waits = new HashMap<>();
  private final Map<StateDef, StateDef> last = new HashMap<>();
  private final Map<StateDef, StateDef> previous = new HashMap<>();
  private final Set<TransitionDef> spent = new HashSet<>();
  private final Set<StateDef> settled = new HashSet<>();
  private final List<StateDef> targets = new ArrayList<>();

  /**
   * The states that this tick has entered, each with the send that last did so; null for the step.
   */
  private final Map<StateDef, OracleSends.Sent> enteredBy = new HashMap<>();

  /** The states that this delivery has yet to visit. */
  private final List<StateDef> unvisited = new ArrayList<>();

  private OracleSends.Sent inHand;

  public Oracle(Model machine, RandomGame game, long seed) {
    this.machine = machine;
    this.values = new OracleValues(machine, game, seed);
    List<StateDef> entered = new ArrayList<>();
    enter(machine.root(), machine.root(), false, entered);
    settle(entered);
  }

  /** Takes the game's sends for the next tick, and runs it. */
  public void tick() {
    enteredBy.clear();
    List<OracleSends.Sent> arrived = values.beginTick();
    arrived.stream().filter(this::isDelivered).forEach(this::deliver);
    beginRound(null);
    step(machine.root());
    values.sends.triggers.clear();
  }

  public List<String> activePaths() {
    return machine.states().stream()
        .filter(state -> !state.isRoot() && isActive(state))
        .map(StateDef::path)
        .toList();
  }

  private boolean isActive(StateDef state) {
    return values.clocks.ages.containsKey(state);
  }

  /** Begins a delivery or, with no send, the step. */
  private void beginRound(OracleSends.Sent sent) {
    inHand = sent;
    settled.clear();
    targets.clear();
  }

  private boolean isDelivered(OracleSends.Sent sent) {
    return !sent.fields().isEmpty()
        || machine.transitions().stream().anyMatch(each -> on(each).contains(sent.trigger()));
  }

  private static List<String> on(TransitionDef transition) {
    return transition.on().stream().map(Expr.TriggerRef::name).toList();
  }

  private void deliver(OracleSends.Sent sent) {
    beginRound(sent);
    values.sends.raise(sent);
    machine.states().stream().filter(this::isActive).forEach(unvisited::add);
    while (!unvisited.isEmpty()) {
      StateDef state = unvisited.remove(0);
      if (!values.pauses.isPaused(state) && targets.stream().noneMatch(state::encloses)) {
        search(state, sent.trigger());
      }
    }
  }

  private void step(StateDef state) {
    if (!isActive(state) || values.pauses.isPaused(state)) {
      return;
    }
    if (!enteredBy.containsKey(state) && targets.stream().noneMatch(state::encloses)) {
      List<StateDef> entered = search(state, null);
      for (StateDef each : machine.states()) {
        if (entered.contains(each) && isActive(each) && each.ticksOnEnter()) {
          values.run(each.behaviour().tick(), each);
        }
      }
    }
    boolean stayed = !enteredBy.containsKey(state);
    if (isActive(state) && (stayed || enteredBy.get(state) != null)) {
      if (stayed || state.ticksOnEnter()) {
        values.run(state.behaviour().tick(), state);
      }
      state.children().forEach(this::step);
    }
  }

  /**
   * Tries the transitions on a trigger, or on none. Returns the states that were entered, settling
   * included.
   */
  private List<StateDef> search(StateDef state, String trigger) {
    Deque<TransitionDef> rest = new ArrayDeque<>(state.transitions());
    while (!rest.isEmpty()) {
      TransitionDef transition = next(rest, trigger);
      if (transition == null) {
        continue;
      }
      StateDef aim =
          transition.via() == null ? transition.targets().stream().findAny().orElse(null) : null;
      boolean rests = aim != null && state.encloses(aim) && isActive(aim);
      if (rests && aim.traits().isFinal()) {
        break;
      } else if (rests && !transition.reenter()) {
        if (trigger != null || isMomentary(transition.when())) {
          values.run(transition.actions(), state);
        }
        break;
      }
      if (!transition.hasTarget()
          && transition.when() == null
          && transition.weight() == null
          && trigger == null
          && transition.after() != null
          && !spent.add(transition)) {
        continue;
      }
      values.run(transition.actions(), state);
      if (transition.hasTarget()) {
        return take(transition);
      }
    }
    return List.of();
  }

  private static boolean isMomentary(Expr test) {
    if (test instanceof Expr.Logic logic && logic.all()) {
      return test.operands().stream().anyMatch(Oracle::isMomentary);
    } else if (test instanceof Expr.Logic || test instanceof Expr.ConditionRef) {
      return test.operands().stream().allMatch(Oracle::isMomentary);
    }
    return test instanceof Expr.TriggerRef || test instanceof Expr.Member;
  }

  /** Returns the active final states inside a state. */
  private Stream<StateDef> finalsIn(StateDef state) {
    return values.clocks.ages.keySet().stream()
        .filter(each -> each.traits().isFinal() && state.encloses(each));
  }

  private boolean isPassedOver(TransitionDef transition) {
    List<StateDef> aims = transition.targets();
    return !aims.isEmpty()
        && finalsIn(transition.source())
            .anyMatch(
                end ->
                    aims.stream().allMatch(end.parent()::encloses)
                        && (transition.via() != null || !aims.contains(end)));
  }

  private boolean holds(TransitionDef transition, String trigger) {
    List<String> on = on(transition);
    return !isPassedOver(transition)
        && (trigger == null
            ? on.isEmpty()
            : on.contains(trigger) && values.sends.triggers.contains(trigger))
        && (transition.after() == null
            || values.clocks.age(transition.source()) >= OraclePauses.TICK * waits.get(transition))
        && (transition.when() == null || values.holds(transition.when(), transition.source()));
  }

  /** Takes one transition or a run of weighted ones, and returns the one that holds, or null. */
  private TransitionDef next(Deque<TransitionDef> rest, String trigger) {
    if (rest.peek().weight() == null) {
      TransitionDef lone = rest.poll();
      return holds(lone, trigger) ? lone : null;
    }
    TreeMap<Double, TransitionDef> byRunningTotal = new TreeMap<>();
    double total = 0;
    while (!rest.isEmpty() && rest.peek().weight() != null) {
      TransitionDef each = rest.poll();
      double weight = holds(each, trigger) ? values.of(each.weight(), each.source()).number() : 0;
      if (weight > 0) {
        total += weight;
        byRunningTotal.putIfAbsent(total, each);
      }
    }
    if (total == 0) {
      return null;
    }
    // No total exceeds a share of an infinite sum; the one that made it infinite wins.
    return Objects.requireNonNullElse(
            byRunningTotal.higherEntry(values.draw() * total), byRunningTotal.lastEntry())
        .getValue();
  }

  private List<StateDef> take(TransitionDef transition) {
    StateDef source = transition.source();
    StateDef target;
    if (transition.toBack()) {
      target = remembered(source);
    } else {
      int choice =
          transition.via() == null
              ? 0
              : transition.written().indexOf(values.ask(transition.via(), source).text());
      target = transition.targets().get(choice);
    }
    if (finalsIn(source).anyMatch(end -> end.parent().encloses(target))) {
      return List.of();
    }
    StateDef domain = target.parent();
    while (!isActive(domain)) {
      domain = domain.parent();
    }
    StateDef left = domain.children().stream().filter(this::isActive).findFirst().orElseThrow();
    StateDef outermost = domain.childToward(target);
    if (!transition.toBack() && left != outermost && !keepsItsMemory(outermost, left)) {
      previous.put(outermost, left.traits().instant() ? previous.get(left) : left);
    }
    exit(left);
    targets.add(target);
    List<StateDef> entered = new ArrayList<>();
    enter(outermost, target, false, entered);
    settle(entered);
    return entered;
  }

  private StateDef remembered(StateDef state) {
    return Objects.requireNonNullElse(previous.get(state), state.parent().initial());
  }

  private static boolean goesBack(StateDef state) {
    return state.transitions().stream().anyMatch(TransitionDef::toBack);
  }

  private boolean keepsItsMemory(StateDef entered, StateDef left) {
    Set<StateDef> way = new HashSet<>();
    StateDef state = left.traits().instant() ? remembered(left) : left;
    while (way.add(state) && goesBack(state)) {
      state = remembered(state);
    }
    return way.contains(entered) && left.parent().children().stream().anyMatch(Oracle::goesBack);
  }

  private void settle(List<StateDef> entered) {
    for (StateDef state : List.copyOf(entered)) {
      if (state.traits().instant() && isActive(state) && settled.add(state)) {
        entered.addAll(search(state, null));
      }
    }
  }

  private void exit(StateDef state) {
    for (int i = state.children().size() - 1; i >= 0; i--) {
      if (isActive(state.children().get(i))) {
        last.put(state, state.children().get(i));
        exit(state.children().get(i));
      }
    }
    values.run(state.behaviour().exit(), state);
    values.clocks.ages.remove(state);
    values.pauses.exit(state);
    unvisited.remove(state);
  }

  private void enter(StateDef state, StateDef target, boolean resuming, List<StateDef> entered) {
    values.clocks.ages.put(state, 0L);
    enteredBy.put(state, inHand);
    entered.add(state);
    state.children().forEach(previous::remove);
    state.transitions().forEach(spent::remove);
    values.pauses.readScale(state);
    values.run(state.behaviour().enter(), state);
    for (TransitionDef transition : state.transitions()) {
      if (transition.after() != null) {
        waits.put(transition, values.length(transition.after(), state));
      }
    }
    boolean onPath = state.encloses(target);
    boolean deep = !onPath && (resuming || state.traits().history() == History.DEEP);
    if (state.isLayered()) {
      state.children().forEach(layer -> enter(layer, target, deep, entered));
    } else if (onPath) {
      enter(state.childToward(target), target, false, entered);
    } else if (!state.isLeaf()) {
      boolean remembers = deep || state.traits().history() == History.SHALLOW;
      enter(
          remembers ? last.getOrDefault(state, state.initial()) : state.initial(),
          target,
          deep,
          entered);
    }
  }
}
