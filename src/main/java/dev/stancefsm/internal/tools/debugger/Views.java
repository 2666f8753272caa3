package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the page is told, as maps and lists for JSON. States and transitions go by name, so that
 * ticks from before an edit still fit the diagram.
 */
final class Views {
  private Views() {}

  /** States and transitions are listed by id, which is how the diagram knows them. */
  static Map<String, Object> outline(Model machine) {
    return Map.of(
        "name", machine.name(),
        "file", machine.origin().file(),
        "revision", machine.origin().texts().hashCode(),
        "tickRate", machine.tickRate(),
        "states", machine.states().stream().map(StateDef::path).toList(),
        "transitions", machine.transitions().stream().map(Views::key).toList(),
        "lanes",
            machine.states().stream()
                .filter(Views::isLane)
                .map(
                    lane ->
                        Map.of("path", lane.path(), "name", lane.isRoot() ? "state" : lane.name()))
                .toList(),
        "timers", machine.timers().stream().map(TimerDef::name).toList(),
        "triggers", machine.triggers().stream().map(TriggerDef::name).toList());
  }

  static Map<String, Object> problem(Problem problem) {
    return Map.of(
        "severity", problem.isError() ? "error" : "warning",
        "code", problem.code().id(),
        "file", problem.file(),
        "line", problem.line(),
        "message", problem.message(),
        "sourceLine", problem.sourceLine(),
        "caret", problem.caret(),
        "remedy", problem.remedy());
  }

  /** Names a transition by its state and its place there. */
  static String key(TransitionDef transition) {
    return transition.source().path() + "#" + priority(transition);
  }

  /**
   * Names a transition as another version of its definition does, where it may have moved. It is
   * the one that reads the same, or else the only new one with its targets; otherwise it has no
   * name.
   */
  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  static String key(TransitionDef old, Model then, Model now) {
    if (then == now) {
      return key(old);
    }
    List<TransitionDef> before =
        old.source().transitions().stream()
            .filter(each -> each.written().equals(old.written()))
            .toList();
    List<TransitionDef> after =
        now.transitions().stream()
            .filter(
                each ->
                    each.written().equals(old.written())
                        && each.source().path().equals(old.source().path()))
            .toList();
    List<String> oldTexts = before.stream().map(ExprText::heading).toList();
    List<String> newTexts = after.stream().map(ExprText::heading).toList();
    String text = ExprText.heading(old);
    List<TransitionDef> same =
        after.stream()
            .filter(
                each ->
                    newTexts.contains(text)
                        ? ExprText.heading(each).equals(text)
                        : !oldTexts.contains(ExprText.heading(each)))
            .toList();
    return same.size() == 1 || newTexts.contains(text) ? key(same.get(0)) : "";
  }

  static int priority(TransitionDef transition) {
    List<TransitionDef> siblings = transition.source().transitions();
    int place = 0;
    while (siblings.get(place).id() != transition.id()) {
      place++;
    }
    return place + 1;
  }

  private static boolean isLane(StateDef state) {
    return (state.isRoot() || state.isLayer()) && !state.isLayered();
  }

  /** Returns what the timeline and the diagram of a definition show of a tick. */
  static Map<String, Object> frame(Replayer.Played played, Model now) {
    TickRecord record = played.record();
    List<List<String>> lanes = new ArrayList<>();
    List<StateDef> active = record.active();
    for (int i = 0; i < active.size(); i++) {
      if (isLane(active.get(i))) {
        // In file order, a state's one active child comes right after it.
        int inner = i;
        while (active.get(inner).isExclusive()
            && inner + 1 < active.size()
            && active.get(inner).encloses(active.get(inner + 1))) {
          inner++;
        }
        lanes.add(List.of(active.get(i).path(), active.get(inner).path()));
      }
    }
    List<List<Object>> timers = new ArrayList<>();
    for (TimerDef timer : record.machine().timers()) {
      long left = record.timers().get(timer.index());
      if (left != 0) {
        Object shown =
            left == TickRecord.CONSUMED ? "consumed" : Ticks.isForever(left) ? "forever" : left;
        timers.add(List.of(timer.name(), shown));
      }
    }
    return Map.of(
        "tick",
        record.tick(),
        "mark",
        played.failure().isEmpty() ? played.mark() : "failed",
        "lanes",
        lanes,
        "timers",
        timers,
        "entered",
        record.entered().stream().map(StateDef::path).toList(),
        "triggers",
        record.triggers(),
        "moves",
        record.moves().stream()
            .map(move -> List.of(key(move.transition(), record.machine(), now), move.to().path()))
            .toList());
  }
}
