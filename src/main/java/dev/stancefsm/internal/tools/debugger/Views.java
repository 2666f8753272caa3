package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.play.trace.Progress;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.diagram.Folding;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What the page is told; {@code protocol.ts} has the same types. States and transitions go by name,
 * so that ticks from before an edit still fit the diagram.
 */
public final class Views {
  record StateView(
      String path, String name, String parent, boolean isLayer, boolean isUse, boolean isLeaf) {}

  record Outline(
      String name,
      String file,
      String variant,
      List<String> variants,
      int revision,
      int tickRate,
      List<StateView> states,
      List<String> lanes,
      List<String> timers,
      List<String> triggers) {}

  /** A problem. Its offsets are those of the text as it was loaded. */
  public record ProblemView(
      String severity,
      String code,
      String file,
      int line,
      int from,
      int to,
      String message,
      String sourceLine,
      int caret,
      String remedy) {}

  /**
   * What the timeline and the diagram show of a tick.
   *
   * @param lanes each layer's path, and that of its innermost active state
   * @param timers each running timer's name, and its ticks left in words
   * @param steps each sequence that is under way, and how many of its steps it has made
   * @param moves each transition that was taken, and the path that it led to
   * @param hit why a breakpoint stops here, or empty text
   */
  record TickSummary(
      long tick,
      String mark,
      List<List<String>> lanes,
      List<List<String>> timers,
      List<List<String>> steps,
      List<String> paused,
      List<String> entered,
      List<String> triggers,
      List<List<String>> moves,
      String hit) {}

  private Views() {}

  static Outline outline(Model machine) {
    Origin origin = machine.origin();
    return new Outline(
        machine.name(),
        origin.file(),
        origin.variant(),
        List.copyOf(machine.variants().rows().keySet()),
        Objects.hash(origin.texts(), origin.variant(), origin.overrides()),
        machine.tickRate(),
        machine.states().stream()
            .skip(1)
            .map(
                state ->
                    new StateView(
                        state.path(),
                        state.name(),
                        state.parent().path(),
                        state.isLayer(),
                        Folding.isTemplateUse(state),
                        state.isLeaf()))
            .toList(),
        machine.states().stream().filter(Views::isLane).map(StateDef::path).toList(),
        machine.timers().stream().map(TimerDef::name).toList(),
        machine.triggers().stream().map(TriggerDef::name).toList());
  }

  /** Shows a finding, in a file that the page knows by a name. */
  public static ProblemView problem(Finding finding, String file) {
    Problem problem = finding.problem();
    return new ProblemView(
        problem.isError() ? "error" : "warning",
        problem.code().id(),
        file,
        problem.line(),
        finding.span().start().offset(),
        finding.span().end(),
        problem.message(),
        problem.sourceLine(),
        problem.caret(),
        problem.remedy());
  }

  /** Names a transition by its two ends, and its place among those that have the same. */
  public static String key(TransitionDef transition) {
    long earlier =
        transition.source().transitions().stream()
            .filter(
                other ->
                    other.id() < transition.id() && other.written().equals(transition.written()))
            .count();
    return transition.source().path()
        + ">"
        + String.join("|", transition.written())
        + "#"
        + earlier;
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

  static TickSummary frame(Replayer.Played played, Model now) {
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

    Instance machine = played.machine();
    List<List<String>> timers = new ArrayList<>();
    List<List<String>> steps = new ArrayList<>();
    for (TimerDef timer : record.machine().timers()) {
      long left = record.timers().get(timer.index());
      if (left != 0) {
        timers.add(
            List.of(
                timer.name(),
                left == TickRecord.CONSUMED
                    ? "consumed"
                    : Ticks.isForever(left) ? "forever" : Long.toString(left)));
      }
      int made = Progress.stepsMade(machine, timer);
      if (made > 0) {
        steps.add(List.of(timer.name(), made + "/" + (timer.steps().size() + 1)));
      }
    }
    return new TickSummary(
        record.tick(),
        played.failure().isEmpty() ? played.mark() : "failed",
        lanes,
        timers,
        steps,
        active.stream()
            .filter(state -> machine.layout().clocks().isPaused(machine.slots(), state))
            .map(StateDef::path)
            .toList(),
        record.entered().stream().map(StateDef::path).toList(),
        record.triggers(),
        record.moves().stream()
            .map(move -> List.of(key(move.transition(), record.machine(), now), move.to().path()))
            .toList(),
        played.hit());
  }
}
