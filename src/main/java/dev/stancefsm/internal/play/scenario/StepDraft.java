package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.run.Input;
import java.util.ArrayList;
import java.util.List;

/** A step of a scenario that is being written. Its expectations are already text. */
final class StepDraft {
  private static final int WIDTH = 100;

  /** A moment of the tick, with the inputs that come then. */
  record Moment(Cue cue, List<Input> inputs) {}

  private final CallSpelling spelling;
  final List<Input> before = new ArrayList<>();
  final List<Moment> moments = new ArrayList<>();
  final List<String> actions = new ArrayList<>();
  final List<String> that = new ArrayList<>();
  List<String> states = List.of();
  long ticks;
  boolean moved;
  boolean stop;

  /** False if an action had an argument that no expression can spell. */
  boolean knowsActions = true;

  StepDraft(CallSpelling spelling) {
    this.spelling = spelling;
  }

  /** Returns whether the next tick is just one more of this step's. */
  boolean isRepeatedBy(StepDraft next) {
    return ticks > 0
        && ticks < StepReader.MAX_TICKS
        && !moved
        && !next.moved
        && !next.stop
        && knowsActions == next.knowsActions
        && actions.equals(next.actions)
        && next.before.isEmpty()
        && during().isEmpty()
        && next.during().isEmpty();
  }

  private List<String> during() {
    List<String> items = new ArrayList<>();
    for (Moment moment : moments) {
      List<String> entries = spelling.entries(moment.inputs());
      if (!entries.isEmpty()) {
        Cue cue = moment.cue();
        String time = cue.time() == 1 ? "" : ", time: " + cue.time();
        String name = cue.kind().key() + ": " + YamlWriter.scalar(cue.subject()) + time;
        items.add("{" + name + ", " + String.join(", ", entries) + "}");
      }
    }
    return items;
  }

  /** Returns the step as an item of a list: on one line, if that is short enough. */
  String text(String indent, boolean expecting) {
    List<String> entries = spelling.entries(before);
    if (stop) {
      entries.add("stop: true");
    }
    if (ticks != 1) {
      entries.add("ticks: " + ticks);
    }
    List<String> during = during();
    if (!during.isEmpty()) {
      String next = "\n" + indent + "    - ";
      entries.add("during:" + (during.size() == 1 ? " " : next) + String.join(next, during));
    }
    List<String> checks = checks();
    if (expecting && !checks.isEmpty()) {
      entries.add("expect: {" + String.join(", ", checks) + "}");
    }
    String line = indent + "- {" + String.join(", ", entries) + "}\n";
    return line.length() <= WIDTH && during.size() <= 1
        ? line
        : indent + "- " + String.join("\n" + indent + "  ", entries) + "\n";
  }

  private List<String> checks() {
    List<String> checks = new ArrayList<>();
    if (!states.isEmpty()) {
      checks.add("in: " + YamlWriter.oneOrList(states));
    }
    if (knowsActions) {
      String key = ticks > 1 && !actions.isEmpty() ? "each_tick: " : "actions: ";
      checks.add(key + YamlWriter.oneOrList(actions));
    }
    if (!that.isEmpty()) {
      checks.add("that: " + YamlWriter.oneOrList(that));
    }
    return checks;
  }
}
