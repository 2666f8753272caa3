package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.trace.Style;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The states that scenarios have entered and the transitions that have held, for each definition.
 */
public final class Coverage {
  private record Reached(Model machine, BitSet states, BitSet transitions) {}

  private final Map<String, Reached> byPlace = new LinkedHashMap<>();

  /** Returns a probe that counts towards a machine, or another reading of the same text. */
  public Probe of(Model machine) {
    Position place = machine.root().position();
    Reached reached =
        byPlace.computeIfAbsent(
            machine.origin().file() + " " + place,
            unused -> new Reached(machine, new BitSet(), new BitSet()));
    return new Probe() {
      @Override
      public Depth depth() {
        return Depth.EVALUATION;
      }

      @Override
      public void entered(Instance instance, StateDef state) {
        reached.states().set(state.id());
      }

      @Override
      public void traced(Instance instance, Event event, int subject) {
        if (event == Event.HELD) {
          reached.transitions().set(subject);
        }
      }
    };
  }

  /** Returns a line of totals for each definition, and under it a line for each thing missed. */
  public List<String> lines(Style style) {
    List<String> lines = new ArrayList<>();
    for (Reached reached : byPlace.values()) {
      Model machine = reached.machine();
      List<String> missed = new ArrayList<>();
      for (StateDef state : machine.states()) {
        if (!state.isRoot() && !reached.states().get(state.id())) {
          missed.add("  " + style.notable(state.position() + ": never entered: " + state.path()));
        }
      }
      int states = machine.states().size() - 1;
      lines.add(
          style.bold(machine.origin().file())
              + ": "
              + (states - missed.size())
              + " of "
              + Words.count(states, "state")
              + ", "
              + reached.transitions().cardinality()
              + " of "
              + Words.count(machine.transitions().size(), "transition"));
      lines.addAll(missed);
      for (TransitionDef transition : machine.transitions()) {
        if (!reached.transitions().get(transition.id())) {
          lines.add(
              "  "
                  + style.notable(
                      transition.position() + ": never taken: " + ExprText.heading(transition)));
        }
      }
    }
    return lines;
  }
}
