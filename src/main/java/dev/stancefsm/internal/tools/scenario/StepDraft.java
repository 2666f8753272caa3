package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A step of a scenario that is being written. Its calls and values are already text. */
final class StepDraft {
  private static final int WIDTH = 100;

  /** What the game sets, writes and sends at one time. */
  static final class Inputs {
    final Map<String, String> set = new LinkedHashMap<>();
    final Map<String, String> params = new LinkedHashMap<>();
    final Set<String> resetParams = new LinkedHashSet<>();
    final Map<String, String> vars = new LinkedHashMap<>();
    final Set<String> cancel = new LinkedHashSet<>();
    final List<TickEvent.Sent> send = new ArrayList<>();

    /** A scenario cancels before it sends, so sends that came first are left out. */
    void cancel(String trigger) {
      cancel.add(trigger);
      send.removeIf(earlier -> earlier.trigger().equals(trigger));
    }

    List<String> entries() {
      List<String> entries = new ArrayList<>();
      if (!set.isEmpty()) {
        entries.add("set: " + YamlWriter.map(set));
      }
      if (!params.isEmpty()) {
        entries.add("params: " + YamlWriter.map(params));
      }
      if (!resetParams.isEmpty()) {
        entries.add("reset_params: " + YamlWriter.oneOrList(resetParams));
      }
      if (!vars.isEmpty()) {
        entries.add("vars: " + YamlWriter.map(vars));
      }
      if (!cancel.isEmpty()) {
        entries.add("cancel: " + YamlWriter.oneOrList(cancel));
      }
      List<String> sends = new ArrayList<>();
      send.forEach(each -> sends.add(CallSpelling.send(each)));
      if (!sends.isEmpty()) {
        entries.add(
            "send: " + (sends.size() == 1 ? sends.get(0) : "[" + String.join(", ", sends) + "]"));
      }
      return entries;
    }
  }

  /** A moment of the tick, with the inputs that come then. */
  record Moment(Cue cue, Inputs inputs) {}

  final Inputs before = new Inputs();
  final List<Moment> moments = new ArrayList<>();
  final List<String> actions = new ArrayList<>();
  final List<String> that = new ArrayList<>();
  List<String> states = List.of();
  long ticks;
  boolean moved;
  boolean stop;

  /** False if an action had an argument that no expression can spell. */
  boolean knowsActions = true;

  /** Returns whether the next tick is just one more of this step's. */
  boolean isRepeatedBy(StepDraft next) {
    return ticks > 0
        && ticks < StepReader.MOST_TICKS
        && !moved
        && !next.moved
        && !next.stop
        && knowsActions == next.knowsActions
        && actions.equals(next.actions)
        && next.before.entries().isEmpty()
        && during().isEmpty()
        && next.during().isEmpty();
  }

  private List<String> during() {
    List<String> items = new ArrayList<>();
    for (Moment moment : moments) {
      List<String> entries = moment.inputs().entries();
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
    List<String> entries = before.entries();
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
