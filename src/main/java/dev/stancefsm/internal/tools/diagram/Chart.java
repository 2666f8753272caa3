package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
   * A line of a label or of a list.
   *
   * @param transition the one that it tells of, if it tells of just one
   * @param priority its place in its state's list, from 1; 0 if it is alone there
   */
  record TextRow(@Nullable TransitionDef transition, int priority, String text) {
    /** Returns the text after its priority, for formats that cannot draw a badge. */
    String numbered() {
      return priority == 0 ? text : "(" + priority + ") " + text;
    }
  }

  /** Past this, the transitions that an arrow takes out of a folded state are only counted. */
  private static final int MAX_HIDDEN_ROWS = 2;

  private final Folding folding;
  private final Labels labels;

  /** The states that are drawn, in file order. */
  private final Map<StateDef, Box> states = new LinkedHashMap<>();

  private final Map<String, Box> marks = new HashMap<>();
  private final Map<String, Arrow> arrows = new LinkedHashMap<>();

  private Chart(Model machine, Folding folding) {
    this.folding = folding;
    this.labels = new Labels(machine);
    for (StateDef state : machine.states()) {
      if (!folding.hides(state)) {
        String special = labels.marks(state, folding.isFolded(state));
        Box box =
            new Box("s" + state.id(), Box.Kind.STATE, state, Captions.of(state.name()), special);
        states.put(state, box);
        if (!state.isRoot()) {
          box(state.parent()).children().add(box);
        }
      }
    }
  }

  /** Makes the chart in which each transition that has a target is an arrow. */
  static Chart withArrows(Model machine, Folding folding) {
    Chart chart = new Chart(machine, folding);
    for (StateDef state : machine.states()) {
      if (state.isExclusive()
          && !folding.hides(state.initial())
          && !isEnteredByRow(state, machine)) {
        Box start = new Box("start_" + state.id(), Box.Kind.START, state, "", "");
        chart.box(state).children().add(0, start);
        chart.arrow(start, chart.box(state.initial()));
      }
      chart.addTransitions(state, true);
    }
    chart.arrows.values().forEach(chart::countHiddenRows);
    machine.timers().forEach(chart::listSequence);
    return chart;
  }

  /** Which row of a table comes first means nothing if the table is only ever entered at a row. */
  private static boolean isEnteredByRow(StateDef state, Model machine) {
    return !state.isRoot()
        && !state.isLayer()
        && state.parent().initial() != state
        && Folding.isRow(state.initial())
        && machine.transitions().stream().noneMatch(each -> each.targets().contains(state));
  }

  /** Makes the chart in which each state lists its transitions, which needs no edge routing. */
  static Chart withLists(Model machine, Folding folding) {
    Chart chart = new Chart(machine, folding);
    machine.states().forEach(state -> chart.addTransitions(state, false));
    machine.timers().forEach(chart::listSequence);
    return chart;
  }

  Box root() {
    return states.values().iterator().next();
  }

  /**
   * Returns, by id and from the outside in, a name for each box that an edit elsewhere leaves as it
   * is.
   */
  Map<String, String> lastingIds() {
    Map<String, String> names = new LinkedHashMap<>();
    name(root(), "", names, new HashMap<>());
    return names;
  }

  private static void name(
      Box box, String home, Map<String, String> names, Map<String, Integer> counts) {
    String name =
        box.kind() + " " + box.state().path() + (box.kind() == Box.Kind.STATE ? "" : " in " + home);
    int count = counts.merge(name, 1, Integer::sum);
    names.put(box.id(), count == 1 ? name : name + " " + count);
    box.children().forEach(child -> name(child, box.state().path(), names, counts));
  }

  int stateCount() {
    return states.size();
  }

  List<Arrow> arrows() {
    return List.copyOf(arrows.values());
  }

  private Box box(StateDef state) {
    return Objects.requireNonNull(states.get(state));
  }

  private boolean isOpen(StateDef state) {
    return !state.isLeaf() && !folding.isFolded(state);
  }

  private void addTransitions(StateDef state, boolean withArrows) {
    StateDef shown = folding.shown(state);
    List<List<TransitionDef>> transitions = asWritten(state);
    for (int i = 0; i < transitions.size(); i++) {
      TransitionDef transition = transitions.get(i).get(0);
      if (transition.each() != null) {
        addEach(
            transitions.get(i), shown != state || transitions.size() == 1 ? 0 : i + 1, withArrows);
        continue;
      } else if (withArrows && addShared(transition)) {
        continue;
      }
      List<StateDef> targets =
          transition.targets().stream()
              .filter(target -> isOpen(shown) || !shown.encloses(target))
              .toList();
      if (targets.isEmpty() && (shown != state || !transition.targets().isEmpty())) {
        // It begins and ends inside a folded state.
        continue;
      }
      int priority = shown != state || transitions.size() == 1 ? 0 : i + 1;
      String from = shown == state ? "" : Labels.within(shown, state) + ": ";
      String text = from + labels.transition(transition);
      if (withArrows && transition.hasTarget()) {
        draw(
            transition,
            targets,
            new TextRow(transition, priority, text + hiddenTarget(transition)));
      } else {
        list(shown, new TextRow(transition, priority, text + Labels.destination(transition)));
      }
    }
  }

  /** Returns a state's transitions, with those that one {@code each} stands for together. */
  private static List<List<TransitionDef>> asWritten(StateDef state) {
    List<List<TransitionDef>> all = new ArrayList<>();
    for (TransitionDef transition : state.transitions()) {
      List<TransitionDef> last = all.isEmpty() ? null : all.get(all.size() - 1);
      if (last != null
          && transition.each() != null
          && last.get(0).position().equals(transition.position())) {
        last.add(transition);
      } else {
        all.add(new ArrayList<>(List.of(transition)));
      }
    }
    return all;
  }

  /**
   * Draws one arrow to the state around all the targets or, if the source is in that too, to a
   * mark.
   */
  private void addEach(List<TransitionDef> all, int priority, boolean withArrows) {
    TransitionDef first = all.get(0);
    StateDef source = folding.shown(first.source());
    StateDef group =
        all.stream()
            .flatMap(each -> each.targets().stream())
            .reduce(StateDef::commonAncestor)
            .orElse(null);
    TextRow row =
        new TextRow(
            first,
            priority,
            (source == first.source() ? "" : Labels.within(source, first.source()) + ": ")
                + labels.transition(first));
    if (group != null
        && !isOpen(source)
        && source.holds(group)
        && (source != first.source() || source != group)) {
      return;
    } else if (group == null || !withArrows) {
      list(source, row);
      return;
    }
    StateDef home =
        source.isRoot() || source.isLayer() || source.holds(group) ? source : source.parent();
    home = home.isLayered() && home.encloses(group) ? home.childToward(group) : home;
    boolean isInside = isOpen(source) && source.holds(home);
    home = isInside || source.isRoot() ? home : source.parent();
    Box from =
        isInside
            ? mark(
                "any_" + source.id() + "_" + home.id(),
                Box.Kind.ANY,
                source,
                Labels.anyState(source),
                home)
            : box(source);
    String tags = Objects.requireNonNull(first.each()).tags();
    Box to =
        group.holds(source) || group.isLayer() || folding.shown(group).holds(home)
            ? mark("each_" + first.id(), Box.Kind.STUB, source, Captions.of("each " + tags), home)
            : box(folding.shown(group));
    Arrow arrow = arrow(from, to);
    arrow.rows().add(row);
    arrow.transitions().addAll(all);
  }

  /**
   * A template gives each row of a table the same way out, which is drawn once, from the table.
   * Returns whether this was such a one.
   */
  private boolean addShared(TransitionDef transition) {
    StateDef row = folding.shown(transition.source());
    if (row.isRoot() || isOpen(row) || transition.targets().size() != 1 || !Folding.isRow(row)) {
      return false;
    }
    StateDef table = row.parent();
    StateDef target = folding.shown(transition.targets().get(0));
    if (table.holds(target) || target.holds(table) || transition.position().use() == null) {
      return false;
    }
    Arrow arrow = arrow(box(table), box(target));
    if (arrow.transitions().stream()
        .noneMatch(other -> other.position().written().equals(transition.position().written()))) {
      String from =
          row == transition.source() ? "" : Labels.within(row, transition.source()) + ": ";
      arrow.rows().add(new TextRow(transition, 0, from + labels.transition(transition)));
    }
    arrow.transitions().add(transition);
    return true;
  }

  /** Names a target that the arrow cannot reach, since it ends at a folded state. */
  private String hiddenTarget(TransitionDef transition) {
    if (transition.targets().size() != 1 || !folding.hides(transition.targets().get(0))) {
      return "";
    }
    StateDef target = transition.targets().get(0);
    return Labels.arrowTo(Labels.within(folding.shown(target), target));
  }

  private void countHiddenRows(Arrow arrow) {
    List<TextRow> hidden =
        arrow.rows().stream()
            .filter(row -> row.transition() != null && folding.hides(row.transition().source()))
            .toList();
    if (hidden.size() > MAX_HIDDEN_ROWS) {
      arrow.rows().removeAll(hidden);
      arrow.rows().add(new TextRow(null, 0, hidden.size() + " transitions from inside"));
    }
  }

  private void list(StateDef source, TextRow row) {
    Box holder =
        standsAlone(source)
            ? box(source)
            : mark("rules_" + source.id(), Box.Kind.RULES, source, Labels.anyState(source), source);
    holder.rows().add(row);
  }

  /** Returns whether a state's box holds no other, not even a mark. */
  private boolean standsAlone(StateDef state) {
    return folding.isFolded(state) || (state.isLeaf() && !state.isLayer() && !state.isRoot());
  }

  private void listSequence(TimerDef timer) {
    StateDef owner = timer.owner();
    if (timer.within() != null && !folding.hides(owner) && !folding.isFolded(owner)) {
      Box holder =
          standsAlone(owner)
              ? box(owner)
              : mark("sequences_" + owner.id(), Box.Kind.RULES, owner, "sequences", owner);
      holder.rows().add(new TextRow(null, 0, labels.sequence(timer)));
    }
  }

  /**
   * Adds a transition's arrow. One that would cross the border of its own state starts or ends at a
   * mark instead.
   */
  private void draw(TransitionDef transition, List<StateDef> targets, TextRow row) {
    StateDef source = folding.shown(transition.source());
    List<StateDef> ends = targets.stream().map(folding::shown).toList();
    StateDef inner = ends.stream().filter(source::encloses).findFirst().orElse(null);
    Box from = box(source);
    // The state in whose box the marks for this transition stand.
    StateDef home;
    if (inner != null || source.isRoot() || (source.isLayer() && !folding.isFolded(source))) {
      home = source;
      while (inner != null && home.isLayered() && home.encloses(inner)) {
        home = home.childToward(inner);
      }
      String id = "any_" + source.id() + "_" + home.id();
      from = mark(id, Box.Kind.ANY, source, Labels.anyState(source), home);
    } else {
      home = source.parent();
    }

    GameCall via = transition.via();
    Box to;
    if (transition.toBack()) {
      String word = TransitionDef.BACK;
      to = mark(word + "_" + source.id(), Box.Kind.STUB, source, word, home);
    } else if (via == null) {
      to = end(source, ends.get(0), home);
    } else {
      String title = Captions.of("via " + ExprText.of(via));
      to = mark("via_" + transition.id(), Box.Kind.SWITCHER, source, title, home);
      for (StateDef target : ends) {
        arrow(to, end(source, target, home)).transitions().add(transition);
      }
    }
    Arrow arrow = arrow(from, to);
    arrow.rows().add(row);
    arrow.transitions().add(transition);
  }

  private Box end(StateDef source, StateDef target, StateDef home) {
    if (target.holds(home) || (target == source && isOpen(source))) {
      String id = "again_" + target.id() + "_" + home.id();
      return mark(id, Box.Kind.STUB, target, Captions.of("re-enter " + target.name()), home);
    }
    return box(target);
  }

  private Box mark(String id, Box.Kind kind, StateDef owner, String title, StateDef home) {
    Box mark = marks.get(id);
    if (mark == null) {
      mark = new Box(id, kind, owner, title, "");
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
}
