package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.tools.trace.TickRecord;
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

  static Map<String, Object> history(KeptTicks.News news) {
    return Map.of(
        "first", news.first(),
        "last", news.last(),
        "frames", news.records().stream().map(Views::record).toList());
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

  private static Map<String, Object> record(TickRecord record) {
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
        "tick", record.tick(),
        "lanes", lanes,
        "timers", timers,
        "entered", record.entered().stream().map(StateDef::path).toList(),
        "triggers", record.triggers(),
        "moves",
            record.moves().stream()
                .map(move -> List.of(key(move.transition()), move.to().path()))
                .toList());
  }
}
