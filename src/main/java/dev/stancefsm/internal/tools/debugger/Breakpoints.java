package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.LastTick;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a machine is to pause. Immutable.
 *
 * @param states the paths of those whose entry does it
 * @param conditions as they were typed; each does it as it becomes true
 */
record Breakpoints(List<String> states, List<String> conditions) {
  static final Breakpoints NONE = new Breakpoints(List.of(), List.of());

  Breakpoints withState(String path, boolean on, Model machine) throws Declined {
    if (on && machine.states().stream().noneMatch(state -> state.path().equals(path))) {
      throw new Declined("There is no state " + Words.quote(path) + ".");
    }
    return new Breakpoints(with(states, path, on), conditions);
  }

  Breakpoints withCondition(String text, boolean on, Model machine) throws Declined {
    Problems problems = new Problems();
    if (on && read(text, machine, problems) == null) {
      throw Declined.of(problems.list());
    }
    return new Breakpoints(states, with(conditions, text, on));
  }

  private static List<String> with(List<String> all, String one, boolean on) {
    List<String> changed = new ArrayList<>(all);
    changed.remove(one);
    changed.addAll(on ? List.of(one) : List.of());
    return List.copyOf(changed);
  }

  private static @Nullable Expr read(String text, Model machine, Problems problems) {
    Expr condition = new Queries(machine, problems).condition(Node.Scalar.of("", text));
    return problems.hasErrors() ? null : condition;
  }

  /** Follows one machine, and says after each tick whether it is to pause. */
  static final class Watch implements Probe {
    private final Breakpoints points;
    private final LastTick lastTick = new LastTick();
    private final Map<String, Expr> conditions = new LinkedHashMap<>();
    private final Set<String> holding = new HashSet<>();
    private @Nullable Model fitted;
    private String entered = "";

    Watch(Breakpoints points) {
      this.points = points;
    }

    boolean isFor(Breakpoints wanted) {
      return points.equals(wanted);
    }

    /** Begins to follow a machine. A condition that holds already has not become true. */
    void attachTo(Instance machine) {
      if (!points.equals(NONE)) {
        machine.attach(this);
        machine.attach(lastTick);
        String unused =
            fitted == null && machine.isStarted() && !machine.isBroken() ? hit(machine) : "";
      }
    }

    void detachFrom(Instance machine) {
      machine.detach(this);
      machine.detach(lastTick);
    }

    @Override
    public Depth depth() {
      return points.conditions.isEmpty() ? Depth.STATES : Depth.CALLS;
    }

    @Override
    public void beginning(Instance machine, boolean starting) {
      entered = "";
    }

    @Override
    public void entered(Instance machine, StateDef state) {
      entered = points.states.contains(state.path()) ? "entered " + state.path() : entered;
    }

    @Override
    public void called(
        Instance machine, Signature name, Arguments arguments, double number, String text) {
      lastTick.did(name);
    }

    /** Returns why the tick that has just ended is one to pause at, or empty text. */
    @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
    String hit(Instance machine) {
      if (points.conditions.isEmpty()) {
        return entered;
      } else if (fitted != machine.model()) {
        fitted = machine.model();
        conditions.clear();
        points.conditions.forEach(
            text ->
                conditions.compute(
                    text, (key, old) -> read(text, machine.model(), new Problems())));
      }
      String hit = entered;
      for (Map.Entry<String, Expr> condition : conditions.entrySet()) {
        if (!holds(condition.getValue(), machine)) {
          holding.remove(condition.getKey());
        } else if (holding.add(condition.getKey())) {
          hit = "met " + condition.getKey();
        }
      }
      return hit;
    }

    private boolean holds(Expr condition, Instance machine) {
      try {
        return lastTick.valueOf(condition, machine).isTrue();
      } catch (RuntimeException unanswered) {
        // A recording knows only what the machine itself asked, and a game must not fail for this.
        return false;
      }
    }
  }
}
