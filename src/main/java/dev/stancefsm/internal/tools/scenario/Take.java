package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.save.SaveWriter;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one scenario from an unbroken run of ticks. */
final class Take {
  private static final String INDENT = "      ";

  private final Model machine;
  private final Spelt spelt;
  private final Settings settings;
  private final Cue.Counter cues = new Cue.Counter();
  private final StringBuilder opening = new StringBuilder();
  private final StringBuilder steps = new StringBuilder();

  /** Vars that the game wrote in a callback whose moment is still to be told. */
  private final Map<String, String> written = new LinkedHashMap<>();

  /** A trigger that is sent inside a tick waits for the next, so it is written in that step. */
  private final Set<String> sent = new LinkedHashSet<>();

  private final long firstTick;
  private long lastTick;
  private Draft next = new Draft();
  private @Nullable Draft last;
  private boolean inTick;
  private String thrown = "";

  /** Begins with the state of a machine that is about to start or tick. */
  Take(Instance instance) {
    machine = instance.model();
    spelt = new Spelt(machine);
    settings = new Settings(spelt);
    firstTick = instance.isStarted() ? instance.tickCount() + 1 : 0;
    if (!machine.origin().overrides().isEmpty()) {
      opening.append("    params: ").append(Yaml.map(machine.origin().overrides())).append('\n');
    }
    Saved state = Saved.of(instance);
    if (state.started()) {
      String save = SaveWriter.write(state).replaceAll("\n {4,}|\n {2}(?=[}\\]])", " ");
      opening.append("    load: |\n");
      for (String line : save.split("\n", -1)) {
        opening.append(INDENT).append(Yaml.escaped(line)).append('\n');
      }
      return;
    }
    if (state.random() != 0) {
      opening.append("    seed: ").append(state.random()).append('\n');
    }
    for (VarDef variable : machine.vars()) {
      if (!instance.varValue(variable.index()).equals(variable.initial())) {
        assigned(instance, variable.index());
      }
    }
    sent.addAll(state.triggers());
  }

  Model machine() {
    return machine;
  }

  void begin(boolean starting) {
    inTick = true;
    cues.clear();
    settings.beginTick();
    next.ticks = starting ? 0 : 1;
    next.before.send.addAll(sent);
    sent.clear();
  }

  void sent(int trigger) {
    sent.add(machine.triggers().get(trigger).name());
  }

  void assigned(Instance instance, int variable) {
    (inTick ? written : next.before.vars)
        .put(machine.vars().get(variable).name(), Spelt.value(instance.varValue(variable)));
  }

  void told(Cue.Kind kind, StateDef state) {
    if (inTick && !state.isRoot()) {
      next.moved = true;
      moment(kind, machine.index().shortName(state));
    }
  }

  void called(Signature name, Arguments arguments, Value answer) {
    if (name.kind() == Signature.Kind.ACTION) {
      moment(Cue.Kind.ACTION, name.name());
      settings.acted(next);
      String call = spelt.call(name, arguments.values());
      next.knowsActions &= call != null;
      next.actions.add(call == null ? name.name() : call);
    } else if (name.kind() != Signature.Kind.SENSOR) {
      moment(Cue.Kind.ASK, name.name());
      boolean constant = arguments.site().constants() != null;
      settings.answered(next, name, arguments.values(), constant, answer);
    }
  }

  private void moment(Cue.Kind kind, String subject) {
    Draft.Inputs inputs = new Draft.Inputs();
    inputs.vars.putAll(written);
    written.clear();
    next.moments.add(new Draft.Moment(cues.next(kind, subject), inputs));
  }

  void finish(Instance instance) {
    inTick = false;
    lastTick = instance.tickCount();
    next.states = machine.root().isLeaf() ? List.of() : Timeline.leaves(instance);
    if (last != null && last.isRepeatedBy(next)) {
      last.ticks++;
    } else {
      if (last != null) {
        last.that.clear();
        steps.append(last.text(INDENT, true));
      }
      last = next;
    }
    next = new Draft();
    last.that.clear();
    for (VarDef variable : machine.vars()) {
      last.that.add(fact(variable.name(), instance.varValue(variable.index())));
    }
  }

  private static String fact(String variable, Value value) {
    if (value.type() == ValueType.BOOLEAN) {
      return value.isTrue() ? variable : "not " + variable;
    }
    return variable
        + (Double.isNaN(value.number()) ? " != " + variable : " == " + value.expression());
  }

  /** With no game nothing throws, so the tick's inputs are kept only as a comment. */
  void fail(Failure failure) {
    inTick = false;
    String why =
        Yaml.escaped(String.valueOf(Objects.requireNonNull(failure.getCause()).getMessage()));
    thrown =
        INDENT
            + "# Tick "
            + failure.tick()
            + " ended in an exception: "
            + why
            + "\n"
            + next.text(INDENT + "# ", false);
  }

  boolean isEmpty() {
    return last == null;
  }

  int length() {
    return opening.length() + steps.length();
  }

  /** Returns the scenario as an item of {@code scenarios}. */
  String text(String suffix) {
    return "  - name: "
        + Yaml.scalar("ticks " + firstTick + " to " + lastTick + suffix)
        + "\n"
        + opening
        + "    steps:\n"
        + steps
        + Objects.requireNonNull(last).text(INDENT, true)
        + thrown;
  }
}
