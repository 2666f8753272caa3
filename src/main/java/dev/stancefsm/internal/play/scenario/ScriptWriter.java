package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a script as a scenario file. */
public final class ScriptWriter {
  private ScriptWriter() {}

  /**
   * Returns the file.
   *
   * @param head has the machine already
   * @param wanted what the last step is to expect; if null, it expects the states that it comes to
   */
  public static String text(
      YamlWriter head,
      boolean inPlace,
      String name,
      Executable executable,
      Script script,
      @Nullable Expr wanted) {
    Model machine = executable.model();
    CallSpelling spelling = new CallSpelling(machine);
    List<StepDraft> steps = new ArrayList<>();
    for (TickInputs inputs : script.ticks()) {
      StepDraft step = new StepDraft(spelling);
      step.knowsActions = false;
      step.ticks = steps.isEmpty() ? 0 : 1;
      step.before.addAll(inputs.before());
      inputs.during().forEach((cue, given) -> step.moments.add(new StepDraft.Moment(cue, given)));
      if (!steps.isEmpty() && inputs.isEmpty()) {
        steps.get(steps.size() - 1).ticks++;
      } else {
        steps.add(step);
      }
    }
    StepDraft last = steps.get(steps.size() - 1);
    if (wanted != null) {
      last.that.add(ExprText.of(wanted));
    } else if (!machine.root().isLeaf()) {
      last.states =
          Tracer.standing(script.play(executable, new Timeline(1, Probe.Depth.STATES))).leaves();
    }
    Set<String> types = GameTypes.needed(machine);
    if (!types.isEmpty()) {
      head.entry("game", YamlWriter.oneOrList(types));
    }
    StringBuilder text = new StringBuilder(head.text());
    text.append("scenarios:\n  - name: ").append(YamlWriter.blockScalar(name)).append('\n');
    text.append(ScenarioWriter.given(machine, inPlace));
    text.append(script.seed() == 0 ? "" : "    seed: " + script.seed() + "\n")
        .append("    steps:\n");
    steps.forEach(step -> text.append(step.text("      ", true)));
    return text.toString();
  }
}
