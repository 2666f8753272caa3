package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The states that can become active, given which transitions can be taken. It errs towards too
 * many, so a state that it lacks is surely unreachable.
 */
public final class Reach {
  private final Predicate<TransitionDef> usable;
  private final BitSet active = new BitSet();

  /**
   * The states that can be entered with no deeper target, and so lead on to their initial child.
   */
  private final BitSet whole = new BitSet();

  /** The states that can go back to any child that has been active, by history or by 'back'. */
  private final BitSet recalling = new BitSet();

  /** By the id of a state with layers: the first layer through which a path led. */
  private final Map<Integer, StateDef> passed = new HashMap<>();

  private final Deque<Runnable> work = new ArrayDeque<>();
  private final List<StateDef> found = new ArrayList<>();

  public Reach(Model machine, Predicate<TransitionDef> usable) {
    this.usable = usable;
    add(machine.root());
  }

  /** Returns whether two states lie in different layers of one state. */
  static boolean areParallel(StateDef one, StateDef other) {
    return !one.holds(other) && !other.holds(one) && one.commonAncestor(other).isLayered();
  }

  /** Returns whether taking a transition to some state ends the stay in an active one. */
  static boolean leaves(TransitionDef transition, StateDef from, StateDef to) {
    StateDef resting = transition.targetKeptIfActive();
    boolean barred =
        from.traits().isFinal()
            && transition.source().encloses(from)
            && transition.targets().stream().anyMatch(from.parent()::encloses);
    return !barred && !areParallel(from, to) && (resting == null || !resting.holds(from));
  }

  public boolean contains(StateDef state) {
    return active.get(state.id());
  }

  /** Supposes that a state is entered, and returns the states that this adds. */
  List<StateDef> add(StateDef state) {
    found.clear();
    enter(state);
    while (!work.isEmpty()) {
      work.remove().run();
    }
    return List.copyOf(found);
  }

  private void enter(StateDef state) {
    if (whole.get(state.id())) {
      return;
    }
    whole.set(state.id());
    activate(state);
    if (state.isLayered()) {
      state.children().forEach(this::enter);
    } else if (state.isExclusive()) {
      enter(state.initial());
      if (state.traits().history() == History.SHALLOW) {
        recall(state);
      }
    }
  }

  private void activate(StateDef state) {
    if (!contains(state)) {
      active.set(state.id());
      found.add(state);
      work.add(() -> leave(state));
    }
  }

  private void recall(StateDef parent) {
    if (!recalling.get(parent.id())) {
      recalling.set(parent.id());
      enter(parent.initial());
      parent.children().stream().filter(this::contains).forEach(this::enter);
    }
  }

  private void leave(StateDef state) {
    if (!state.isRoot() && recalling.get(state.parent().id())) {
      enter(state);
    }
    for (TransitionDef transition : state.transitions()) {
      if (usable.test(transition)) {
        if (transition.toBack()) {
          recall(state.parent());
        }
        transition.targets().forEach(target -> follow(state, target));
      }
    }
  }

  private void follow(StateDef source, StateDef target) {
    enter(target);
    for (StateDef part = target; !part.parent().holds(source); part = part.parent()) {
      StateDef parent = part.parent();
      if (parent.isLayered()) {
        enterBeside(part);
      }
      activate(parent);
    }
  }

  /** Enters the layers off a path. Paths through two layers between them enter them all. */
  private void enterBeside(StateDef layer) {
    StateDef first = passed.putIfAbsent(layer.parent().id(), layer);
    if (first == null) {
      for (StateDef other : layer.parent().children()) {
        if (other != layer) {
          enter(other);
        }
      }
    } else if (first != layer) {
      enter(first);
    }
  }
}
