package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells a timeline of a machine's actions, of answers that change and of vars that the game writes.
 */
public final class Narrator implements Probe {
  private final Timeline timeline;

  /** Arguments that are not constants are left out of the key, or this would grow without end. */
  private final Map<String, Value> lastAnswers = new HashMap<>();

  public Narrator(Timeline timeline) {
    this.timeline = timeline;
  }

  @Override
  public Depth depth() {
    return Depth.CALLS;
  }

  @Override
  public void assigned(Instance machine, int variable) {
    timeline.input(machine.model().vars().get(variable).name(), machine.varValue(variable));
  }

  @Override
  public void called(
      Instance machine, Signature name, Arguments arguments, double number, String text) {
    if (name.kind() == Signature.Kind.ACTION) {
      timeline.action(name, arguments.values());
    } else if (name.kind() != Signature.Kind.SENSOR) {
      List<Value> shown = new ArrayList<>();
      arguments.values().forEach(argument -> shown.add(Timeline.brief(argument)));
      Value answer = new Value(name.type(), number, text);
      boolean constant = arguments.site().constants() != null;
      if (!answer.equals(lastAnswers.put(constant ? name.call(shown) : name.name(), answer))) {
        timeline.input(name.call(shown), answer);
      }
    }
  }
}
