package dev.stancefsm.internal.tools.timeline;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.ActiveStates;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Watches a machine and keeps a row for each tick, with quiet ticks folded. */
public final class Timeline implements Probe {
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  private final int mostRows;
  private final Deque<Row> rows = new ArrayDeque<>();
  private final List<String> inputs = new ArrayList<>();
  private final List<String> transitions = new ArrayList<>();
  private final List<String> actions = new ArrayList<>();
  private long[] varsBefore = {};
  private Supplier<List<String>> notes = List::of;
  private long dropped;

  /** Makes a timeline that keeps only its latest rows. */
  public Timeline(int mostRows) {
    this.mostRows = mostRows;
  }

  /**
   * Asks for lines to show under each tick. Whatever gives them must be attached before this is.
   */
  public void annotate(Supplier<List<String>> linesOfLastTick) {
    notes = linesOfLastTick;
  }

  /** Notes, for the next row, that the game's answer or a var was set. */
  public void input(String name, Value value) {
    inputs.add(
        value.type() != ValueType.BOOLEAN
            ? name + " = " + brief(value)
            : value.isTrue() ? name : "not " + name);
  }

  /** Notes one of the game's actions. */
  public void action(Signature name, List<Value> arguments) {
    List<Value> rounded = new ArrayList<>();
    for (Value argument : arguments) {
      rounded.add(brief(argument));
    }
    actions.add(name.call(rounded));
  }

  /** Returns the rows so far, and forgets them. */
  public List<Row> drain() {
    List<Row> all = new ArrayList<>(rows);
    rows.clear();
    return all;
  }

  /** Returns how many early rows were not kept. */
  public long dropped() {
    return dropped;
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    for (TriggerDef trigger : machine.model().triggers()) {
      if (!starting && machine.isWaiting(trigger.index())) {
        inputs.add("[" + trigger.name() + "]");
      }
    }
    varsBefore = new long[machine.model().vars().size()];
    for (int i = 0; i < varsBefore.length; i++) {
      varsBefore[i] = machine.varBits(i);
    }
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    StateIndex index = machine.model().index();
    transitions.add(
        index.shortName(from) + " -> " + index.shortName(to) + ExprText.cause(transition));
  }

  @Override
  public void failed(Instance machine, Failure failure) {
    finished(machine);
  }

  @Override
  public void finished(Instance machine) {
    Map<String, Long> timers = new LinkedHashMap<>();
    for (TimerDef timer : machine.model().timers()) {
      if (machine.ticksLeft(timer.index()) > 0) {
        timers.put(timer.name(), machine.ticksLeft(timer.index()));
      }
    }
    Map<String, Value> vars = new LinkedHashMap<>();
    for (VarDef variable : machine.model().vars()) {
      if (variable.index() < varsBefore.length
          && machine.varBits(variable.index()) != varsBefore[variable.index()]) {
        vars.put(variable.name(), machine.varValue(variable.index()));
      }
    }
    long tick = machine.tickCount();
    add(
        new Row(
            tick,
            tick,
            List.copyOf(inputs),
            leaves(machine),
            timers,
            timers,
            List.copyOf(transitions),
            List.copyOf(actions),
            vars,
            notes.get()));
    inputs.clear();
    transitions.clear();
    actions.clear();
  }

  /** Names the active childless states, each as briefly as is unambiguous. */
  public static List<String> leaves(Instance machine) {
    List<String> names = new ArrayList<>();
    for (StateDef state : ActiveStates.list(machine)) {
      if (state.isLeaf()) {
        names.add(machine.model().index().shortName(state));
      }
    }
    return names;
  }

  private void add(Row row) {
    Row folded = rows.isEmpty() ? null : rows.getLast().fold(row);
    if (folded != null) {
      rows.removeLast();
    } else if (rows.size() == mostRows) {
      rows.removeFirst();
      dropped++;
    }
    rows.add(folded != null ? folded : row);
  }

  /** Rounds a fraction to the digits that a glance takes in. */
  public static Value brief(Value value) {
    double number = value.number();
    if (number == Math.rint(number) || !Double.isFinite(number)) {
      return value;
    }
    return Value.of(
        Math.abs(number) >= 1000
            ? Math.rint(number * 10) / 10
            : new BigDecimal(number).round(SHOWN_DIGITS).doubleValue());
  }
}
