package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Use;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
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

  /** A state or a transition, with what to say if it was not reached. */
  private record Item(Position position, String miss, boolean reached) {}

  private final Map<String, Reached> byPlace = new LinkedHashMap<>();

  /** Returns a probe that counts towards a machine, or another reading of the same text. */
  public Probe of(Model machine) {
    Position place = machine.root().position();
    Reached reached =
        byPlace.computeIfAbsent(
            machine.origin().file() + " " + place + " " + machine.transitions().size(),
            unused -> new Reached(machine, new BitSet(), new BitSet()));
    return new Probe() {
      @Override
      public Depth depth() {
        return Depth.EVENTS;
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

  /**
   * Returns a line of totals for each definition, in which each use of a template counts, and under
   * it a line for each thing missed.
   */
  public List<String> lines(Style style) {
    List<String> lines = new ArrayList<>();
    for (Reached reached : byPlace.values()) {
      Model machine = reached.machine();
      List<StateDef> states = machine.states().subList(1, machine.states().size());
      lines.add(
          style.bold(machine.origin().file())
              + ": "
              + reached.states().get(1, states.size() + 1).cardinality()
              + " of "
              + Words.count(states.size(), "state")
              + ", "
              + reached.transitions().cardinality()
              + " of "
              + Words.count(machine.transitions().size(), "transition"));
      List<Item> items = new ArrayList<>();
      for (StateDef state : states) {
        items.add(
            new Item(
                state.position(),
                "never entered: " + state.path(),
                reached.states().get(state.id())));
      }
      for (TransitionDef transition : machine.transitions()) {
        items.add(
            new Item(
                transition.position(),
                "never taken: " + ExprText.heading(transition),
                reached.transitions().get(transition.id())));
      }
      missed(items).forEach(line -> lines.add("  " + style.notable(line)));
    }
    return lines;
  }

  /** Says once what is written once in a template, with the uses that miss it. */
  private static List<String> missed(List<Item> items) {
    Map<Object, List<Item>> copies = new LinkedHashMap<>();
    for (Item item : items) {
      Position place = item.position();
      Object written = place.use() == null ? copies.size() : place.written();
      copies.computeIfAbsent(written, unused -> new ArrayList<>()).add(item);
    }
    List<String> lines = new ArrayList<>();
    for (List<Item> all : copies.values()) {
      List<Item> missed = new ArrayList<>(all);
      missed.removeIf(Item::reached);
      List<String> uses = new ArrayList<>();
      for (Item item : missed) {
        Use use = item.position().use();
        if (use != null) {
          uses.add(use.state().toString());
        }
      }
      if (!missed.isEmpty()) {
        String which =
            " (in "
                + uses.size()
                + " of "
                + Words.count(all.size(), "use")
                + ": "
                + Words.list(uses)
                + ")";
        lines.add(
            missed.get(0).position() + ": " + missed.get(0).miss() + (uses.isEmpty() ? "" : which));
      }
    }
    return lines;
  }
}
