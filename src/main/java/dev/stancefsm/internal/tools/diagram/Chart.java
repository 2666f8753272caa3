package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A machine as nested boxes and arrows. No arrow joins a box to one inside or around it, and none
 * touches a layer, since no format draws those well.
 */
final class Chart {
  /**
   * An edge of a chart. Transitions with the same two ends share one.
   *
   * @param rows the lines of its label; none if it leaves a start dot or a switcher
   * @param transitions those that it stands for
   */
  record Arrow(Box from, Box to, List<TextRow> rows, List<TransitionDef> transitions) {}

  /**
   * What a chart says of one transition.
   *
   * @param priority its place in its state's list, from 1; 0 if it is alone there
   */
  record TextRow(TransitionDef transition, int priority, String text) {
    /** Returns the text after its priority, for formats that cannot draw a badge. */
    String numbered() {
      return priority == 0 ? text : "(" + priority + ") " + text;
    }
  }

  private final List<Box> states = new ArrayList<>();
  private final Map<String, Box> marks = new HashMap<>();
  private final Map<String, Arrow> arrows = new LinkedHashMap<>();

  private Chart(Model machine) {
    for (StateDef state : machine.states()) {
      Box box = new Box("s" + state.id(), Box.Kind.STATE, state, Captions.of(state.name()));
      states.add(box);
      if (!state.isRoot()) {
        box(state.parent()).children().add(box);
      }
    }
  }

  /** Makes the chart in which each transition that has a target is an arrow. */
  static Chart withArrows(Model machine) {
    Chart chart = new Chart(machine);
    for (StateDef state : machine.states()) {
      if (state.isExclusive()) {
        Box start = new Box("start_" + state.id(), Box.Kind.START, state, "");
        chart.box(state).children().add(0, start);
        chart.arrow(start, chart.box(state.initial()));
      }
      for (int i = 0; i < state.transitions().size(); i++) {
        TextRow row = row(state, i, "");
        if (row.transition().hasTarget()) {
          chart.draw(row);
        } else {
          chart.list(row);
        }
      }
    }
    return chart;
  }

  /** Makes the chart in which each state lists its transitions, which needs no edge routing. */
  static Chart withLists(Model machine) {
    Chart chart = new Chart(machine);
    for (StateDef state : machine.states()) {
      for (int i = 0; i < state.transitions().size(); i++) {
        chart.list(row(state, i, destination(state.transitions().get(i))));
      }
    }
    return chart;
  }

  Box root() {
    return states.get(0);
  }

  List<Arrow> arrows() {
    return List.copyOf(arrows.values());
  }

  private Box box(StateDef state) {
    return states.get(state.id());
  }

  private void list(TextRow row) {
    StateDef source = row.transition().source();
    Box holder =
        source.isLeaf() && !source.isLayer() && !source.isRoot()
            ? box(source)
            : mark("rules_" + source.id(), Box.Kind.RULES, source, anyState(source), source);
    holder.rows().add(row);
  }

  /**
   * Adds a transition's arrow. One that would cross the border of its own state starts or ends at a
   * mark instead.
   */
  private void draw(TextRow row) {
    TransitionDef transition = row.transition();
    StateDef source = transition.source();
    StateDef inner =
        transition.targets().stream().filter(source::encloses).findFirst().orElse(null);
    Box from = box(source);
    // The state in whose box the marks for this transition stand.
    StateDef home;
    if (inner != null || source.isLayer() || source.isRoot()) {
      home = source;
      while (inner != null && home.isLayered() && home.encloses(inner)) {
        home = home.childToward(inner);
      }
      String id = "any_" + source.id() + "_" + home.id();
      from = mark(id, Box.Kind.ANY, source, anyState(source), home);
    } else {
      home = source.parent();
    }

    GameCall via = transition.via();
    Box to;
    if (transition.toPrevious()) {
      to = mark("previous_" + source.id(), Box.Kind.STUB, source, "previous", home);
    } else if (via == null) {
      to = end(source, transition.targets().get(0), home);
    } else {
      String title = Captions.of("via " + ExprText.of(via));
      to = mark("via_" + transition.id(), Box.Kind.SWITCHER, source, title, home);
      for (StateDef target : transition.targets()) {
        arrow(to, end(source, target, home)).transitions().add(transition);
      }
    }
    Arrow arrow = arrow(from, to);
    arrow.rows().add(row);
    arrow.transitions().add(transition);
  }

  private Box end(StateDef source, StateDef target, StateDef home) {
    if (target.holds(home) || (target == source && !source.isLeaf())) {
      String id = "again_" + target.id() + "_" + home.id();
      return mark(id, Box.Kind.STUB, target, Captions.of("re-enter " + target.name()), home);
    }
    return box(target);
  }

  private Box mark(String id, Box.Kind kind, StateDef owner, String title, StateDef home) {
    Box mark = marks.get(id);
    if (mark == null) {
      mark = new Box(id, kind, owner, title);
      marks.put(id, mark);
      box(home).children().add(mark);
    }
    return mark;
  }

  private Arrow arrow(Box from, Box to) {
    return arrows.computeIfAbsent(
        from.id() + " " + to.id(),
        key -> new Arrow(from, to, new ArrayList<>(), new ArrayList<>()));
  }

  private static String anyState(StateDef state) {
    return state.isRoot() ? "any state" : Captions.of("anywhere in " + state.name());
  }

  private static String destination(TransitionDef transition) {
    GameCall via = transition.via();
    if (!transition.hasTarget()) {
      return "";
    }
    return " \u2192 "
        + (transition.toPrevious() ? "previous" : String.join(" | ", transition.written()))
        + (via == null ? "" : " via " + ExprText.of(via));
  }

  private static TextRow row(StateDef state, int index, String destination) {
    TransitionDef transition = state.transitions().get(index);
    String guard = ExprText.guard(transition);
    String text = guard.isEmpty() ? "always" : guard;
    if (transition.reenter() && transition.via() == null) {
      text += " (reenter)";
    }
    if (!transition.actions().isEmpty()) {
      text += " / " + actions(transition.actions());
    }
    return new TextRow(
        transition,
        state.transitions().size() == 1 ? 0 : index + 1,
        Captions.of(text) + Captions.of(destination));
  }

  static String actions(List<Action> actions) {
    return actions.stream().map(ExprText::of).collect(Collectors.joining(", "));
  }
}
