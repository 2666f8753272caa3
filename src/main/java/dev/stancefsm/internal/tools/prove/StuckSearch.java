package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks for a play that leaves a machine stuck, under the default assumptions. */
public final class StuckSearch {
  private static final long STEPS_FOR_ONE_SEARCH = 4_000_000;
  private static final long STEPS_IN_ALL = 10_000_000;
  private static final int MAX_NODES = 1 << 20;
  private static final int MAX_TICKS_TOLD = 12;

  /** A machine with more could not be searched in those steps, and would fill the heap first. */
  private static final int MAX_STATES_AND_TRANSITIONS = 20_000;

  /** The warnings that tell more exactly why a machine is stuck. */
  private static final Set<Code> CAUSES =
      Set.of(Code.DEAD_END, Code.NEVER_HOLDS, Code.ENDLESS_PAUSE);

  private final PlayFinder finder =
      new PlayFinder(new Effort(STEPS_FOR_ONE_SEARCH, MAX_NODES, percent -> {}), false);
  private boolean finished = true;

  /** Returns whether each search so far found a way, or is sure that there is none. */
  public boolean isFinished() {
    return finished;
  }

  /**
   * Searches a machine, unless the checker has found a likely cause already. Searches share one
   * allowance of effort.
   */
  public List<Finding> search(Model machine, List<Finding> known) {
    if (machine.transitions().isEmpty()
        || known.stream().anyMatch(finding -> CAUSES.contains(finding.code()))) {
      return List.of();
    } else if (finder.spent() >= STEPS_IN_ALL
        || machine.states().size() + machine.transitions().size() > MAX_STATES_AND_TRANSITIONS) {
      finished = false;
      return List.of();
    }
    boolean before = finished;
    OneMachine search = new OneMachine(machine);
    if (!search.findTrap()) {
      search.findLostEnd();
    }
    List<Finding> found = search.problems.findings();
    finished = before && (finished || !found.isEmpty());
    return found;
  }

  private final class OneMachine {
    private final Model machine;
    private final Executable executable;
    private final Assumptions assumed;
    private final Problems problems = new Problems();

    OneMachine(Model machine) {
      this.machine = machine;
      this.executable = Executable.withoutGame(machine);
      this.assumed = Assumptions.byDefault(machine);
      problems.within(machine.origin().sources());
    }

    private void findLostEnd() {
      Expr done = isFinished(machine.root());
      boolean hasEnd = machine.states().stream().anyMatch(state -> state.traits().isFinal());
      Script play =
          hasEnd && find(Rule.Kind.CAN_HAPPEN, done, null) != null
              ? find(Rule.Kind.CAN_ALWAYS_REACH, done, null)
              : null;
      if (play != null) {
        report(
            play,
            state -> state.isLeaf() && !state.traits().isFinal(),
            ", from where it can no longer finish");
      }
    }

    /**
     * States that share a lane are asked about together, since one of them is active until it is
     * left.
     */
    private boolean findTrap() {
      List<Expr> ends =
          machine.states().stream()
              .filter(state -> state.traits().isFinal())
              .map(StuckSearch::in)
              .toList();
      Map<Integer, List<StateDef>> lanes = new LinkedHashMap<>();
      for (StateDef state : machine.states()) {
        if (!state.isRoot() && !state.isLayer() && !state.traits().isFinal() && hasWayOut(state)) {
          lanes
              .computeIfAbsent(
                  executable.layout().states().lane(state), unused -> new ArrayList<>())
              .add(state);
        }
      }
      for (List<StateDef> states : lanes.values()) {
        List<Expr> relief = new ArrayList<>(ends);
        states.forEach(
            state ->
                relief.add(
                    new Expr.Happened(Expr.Happened.Kind.EXITED, state.path(), state.path())));
        Expr inNone = new Expr.Not(any(states.stream().map(StuckSearch::in).toList()));
        Script play = find(Rule.Kind.CAN_ALWAYS_REACH, any(relief), inNone);
        if (play != null && report(play, states::contains, " for ever")) {
          return true;
        }
      }
      return false;
    }

    /**
     * Returns whether a transition leads from a state to beside it, be it its own, an inner one or
     * an outer one.
     */
    private boolean hasWayOut(StateDef state) {
      for (StateDef inner : machine.states().subList(state.id(), state.lastId() + 1)) {
        for (TransitionDef transition : inner.transitions()) {
          if ((transition.toBack() && inner == state)
              || !transition.targets().stream().allMatch(state::holds)) {
            return true;
          }
        }
      }
      for (StateDef outer = state; !outer.isRoot(); ) {
        outer = outer.parent();
        for (TransitionDef transition : outer.transitions()) {
          if (transition.targets().stream()
              .anyMatch(target -> state.parent().encloses(target) && !state.holds(target))) {
            return true;
          }
        }
      }
      return false;
    }

    private @Nullable Script find(Rule.Kind kind, Expr condition, @Nullable Expr unless) {
      try {
        if (finder.spent() < STEPS_IN_ALL) {
          return finder.find(
              new Rule(
                  "",
                  machine.root().position(),
                  executable,
                  assumed,
                  kind,
                  condition,
                  null,
                  unless,
                  Ticks.FOREVER,
                  null),
              assumed);
        }
      } catch (Undecided undecided) {
        // It says below that it did not finish.
      }
      finished = false;
      return null;
    }

    private boolean report(Script play, Predicate<StateDef> culprit, String fate) {
      Instance played = play.play(executable, new Timeline(1, Probe.Depth.STATES));
      List<StateDef> states = played.activeStates().stream().filter(culprit).toList();
      if (!states.isEmpty()) {
        problems.add(
            Code.STUCK,
            states.get(0).position(),
            "the machine can get stuck in "
                + Words.quote(states.get(0).label())
                + fate
                + ": "
                + story(play),
            "Give it a way on that still holds then. If the game gets it out by writing a var that this file"
                + " assigns too, silence this and say so in a rule.");
      }
      return !states.isEmpty();
    }
  }

  /** Returns a play's inputs on one line. */
  private static String story(Script play) {
    List<String> parts = new ArrayList<>();
    int told = -1;
    for (int tick = 0; tick <= play.lastTick(); tick++) {
      List<String> inputs = play.ticks().get(tick).words();
      if (!inputs.isEmpty()) {
        parts.add(String.join(", ", inputs) + (tick == 0 ? " from the start" : " in tick " + tick));
        told = tick;
      }
    }
    if (told < play.lastTick()) {
      parts.add(
          play.lastTick() == 0 ? "it is so from the start" : "wait until tick " + play.lastTick());
    }
    if (parts.size() > MAX_TICKS_TOLD) {
      List<String> middle = parts.subList(MAX_TICKS_TOLD / 2, parts.size() - MAX_TICKS_TOLD / 2);
      String left = "inputs in " + Words.count(middle.size(), "more tick");
      middle.clear();
      middle.add(left);
    }
    return String.join("; ", parts) + (play.seed() == 0 ? "" : "; with the seed " + play.seed());
  }

  private static Expr in(StateDef state) {
    return new Expr.In(state, state.path());
  }

  private static Expr any(List<Expr> conditions) {
    return new Expr.Logic(false, conditions);
  }

  /** Returns a condition that an active state, and all that is active in it, has come to an end. */
  public static Expr isFinished(StateDef state) {
    if (state.isLeaf()) {
      return state.traits().isFinal() ? in(state) : new Expr.Literal(Value.FALSE, "false");
    }
    return new Expr.Logic(
        state.isLayered(), state.children().stream().map(StuckSearch::isFinished).toList());
  }
}
