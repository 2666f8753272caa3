package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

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
  private final Set<StateDef> settled = new HashSet<>();
  private final List<StateDef> targetsOfThisTick = new ArrayList<>();

  public Oracle(Model machine, RandomGame game, long seed) {
    this.machine = machine;
    this.values = new OracleValues(machine, game, seed);
    List<StateDef> entered = new ArrayList<>();
    enter(machine.root(), machine.root(), false, entered);
    settle(entered);
  }

  public void tick(List<String> sent) {
    settled.clear();
    targetsOfThisTick.clear();
    values.beginTick(sent);
    step(machine.root());
    values.endTick();
  }

  public List<String> activePaths() {
    return machine.states().stream()
        .filter(state -> !state.isRoot() && isActive(state))
        .map(StateDef::path)
        .toList();
  }

  private boolean isActive(StateDef state) {
    return values.enteredAt.containsKey(state);
  }

  private boolean canStep(StateDef state) {
    return isActive(state) && values.age(state) > 0;
  }

  private void step(StateDef state) {
    if (!canStep(state)) {
      return;
    }
    if (targetsOfThisTick.stream().noneMatch(state::encloses)) {
      List<StateDef> entered = search(state);
      for (StateDef each : machine.states()) {
        if (entered.contains(each) && isActive(each) && each.ticksOnEnter()) {
          values.run(each.behaviour().tick(), each);
        }
      }
    }
    if (canStep(state)) {
      values.run(state.behaviour().tick(), state);
      state.children().forEach(this::step);
    }
  }

  /** Returns the states that were entered, settling included. */
  private List<StateDef> search(StateDef state) {
    for (TransitionDef transition : state.transitions()) {
      if ((transition.after() != null && values.age(state) < waits.get(transition))
          || (transition.when() != null && !values.of(transition.when(), state).isTrue())) {
        continue;
      }
      if (!transition.reenter()
          && transition.targets().stream()
              .anyMatch(target -> state.encloses(target) && isActive(target))) {
        break;
      }
      values.run(transition.actions(), state);
      if (transition.hasTarget()) {
        return take(transition);
      }
    }
    return List.of();
  }

  private List<StateDef> take(TransitionDef transition) {
    StateDef source = transition.source();
    StateDef target;
    if (transition.toPrevious()) {
      target = Objects.requireNonNullElse(previous.get(source), source.parent().initial());
    } else {
      int choice =
          transition.via() == null
              ? 0
              : transition.written().indexOf(values.ask(transition.via(), source).text());
      target = transition.targets().get(choice);
    }
    StateDef domain = target.parent();
    while (!isActive(domain)) {
      domain = domain.parent();
    }
    StateDef left = domain.children().stream().filter(this::isActive).findFirst().orElseThrow();
    StateDef outermost = domain.childToward(target);
    if (!transition.toPrevious() && left != outermost) {
      previous.put(outermost, left.traits().instant() ? previous.get(left) : left);
    }
    exit(left);
    targetsOfThisTick.add(target);
    List<StateDef> entered = new ArrayList<>();
    enter(outermost, target, false, entered);
    settle(entered);
    return entered;
  }

  private void settle(List<StateDef> entered) {
    for (StateDef state : List.copyOf(entered)) {
      if (state.traits().instant() && isActive(state) && settled.add(state)) {
        entered.addAll(search(state));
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
    values.enteredAt.remove(state);
  }

  private void enter(StateDef state, StateDef target, boolean resuming, List<StateDef> entered) {
    values.enteredAt.put(state, values.tick);
    entered.add(state);
    state.children().forEach(previous::remove);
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
