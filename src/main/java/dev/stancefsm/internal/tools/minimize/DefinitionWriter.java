package dev.stancefsm.internal.tools.minimize;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.tools.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes what a plan keeps of a machine as one YAML file. */
final class DefinitionWriter {
  private final Plan plan;
  private final Model machine;
  private final YamlWriter out = new YamlWriter();
  private int states;

  DefinitionWriter(Plan plan) {
    this.plan = plan;
    this.machine = plan.machine;
    out.entry("machine", YamlWriter.blockScalar(machine.name()));
    text("description", machine.root().traits().description());
    out.entry("tick_rate", Integer.toString(machine.tickRate()));
    declarations();
    state(machine.root());
  }

  String text() {
    return out.text();
  }

  /** Returns how many states it wrote, not counting the root. */
  int states() {
    return states;
  }

  private void declarations() {
    section(
        "params",
        machine.params(),
        param -> out.entry(param.name(), YamlWriter.blockScalar(param.written().text())));
    section("vars", machine.vars(), each -> text(each.name(), ExprText.of(each.expr())));
    if (!machine.triggers().isEmpty()) {
      out.gap();
      out.entry("triggers", YamlWriter.list(map(machine.triggers(), TriggerDef::name)));
    }
    section(
        "timers",
        machine.timers(),
        timer -> {
          List<String> fields = new ArrayList<>();
          field(fields, "start", timer.start());
          field(fields, "lasts", timer.lasts());
          out.entry(timer.name(), YamlWriter.braces(fields));
        });
    section(
        "conditions", machine.conditions(), each -> text(each.name(), ExprText.of(each.body())));
  }

  private void state(StateDef state) {
    List<StateDef> children = plan.children(state);
    if (plan.isReachable(state)) {
      traits(state);
      StateDef.Behaviour does = state.behaviour();
      actions("enter", does.enter());
      actions("exit", does.exit());
      actions("tick", does.tick());
      actions("frame", does.frame());
      section("transitions", plan.transitions(state), each -> out.item(transition(each)));
      // An initial state that cannot be reached is never asked for.
      if (state.isExclusive() && plan.isReachable(state.initial())) {
        StateDef initial = plan.survivor(state.initial());
        if (initial != children.get(0)) {
          out.entry("initial", YamlWriter.scalar(initial.name()));
        }
      }
    }
    states += children.size();
    section(
        state.isLayered() ? "layers" : "states",
        children,
        child -> out.block(child.name(), () -> state(child)));
  }

  private void traits(StateDef state) {
    StateDef.Traits traits = state.traits();
    text("description", state.isRoot() ? "" : traits.description());
    if (traits.history() != History.NONE) {
      text("history", traits.history().name().toLowerCase(Locale.ROOT));
    }
    text("instant", traits.instant() ? "true" : "");
    text("final", traits.isFinal() ? "true" : "");
    text("tick_on_enter", traits.tickOnEnter() ? "true" : "");
    names("tags", traits.tags());
    // So that a save game which was in a merged state finds the one that stays.
    Set<String> formerly = new LinkedHashSet<>(traits.formerly());
    for (StateDef absorbed : plan.absorbedBy(state)) {
      formerly.add(absorbed.name());
      formerly.addAll(absorbed.traits().formerly());
    }
    names("formerly", new ArrayList<>(formerly));
  }

  /** Writes a block with a line for each item, or nothing if there are none. */
  private <T> void section(String key, List<T> items, Consumer<T> writer) {
    if (!items.isEmpty()) {
      out.gap();
      out.block(key, () -> items.forEach(writer));
    }
  }

  private void names(String key, List<String> names) {
    if (!names.isEmpty()) {
      out.entry(key, YamlWriter.list(names));
    }
  }

  private void text(String key, String value) {
    if (!value.isEmpty()) {
      out.entry(key, YamlWriter.blockScalar(value));
    }
  }

  private void actions(String key, List<Action> actions) {
    if (actions.size() == 1) {
      text(key, ExprText.of(actions.get(0)));
    } else {
      section(key, actions, action -> out.item(YamlWriter.blockScalar(ExprText.of(action))));
    }
  }

  private String transition(TransitionDef transition) {
    List<String> fields = new ArrayList<>();
    if (transition.hasTarget()) {
      fields.add("to: " + YamlWriter.oneOrList(targets(transition)));
    }
    field(fields, "after", transition.after());
    field(fields, "when", transition.when());
    if (!transition.actions().isEmpty()) {
      fields.add("do: " + YamlWriter.oneOrList(map(transition.actions(), ExprText::of)));
    }
    if (transition.via() != null) {
      fields.add("via: " + YamlWriter.scalar(ExprText.of(transition.via())));
    } else if (transition.reenter()) {
      fields.add("reenter: true");
    }
    if (!transition.description().isEmpty()) {
      fields.add("description: " + YamlWriter.scalar(transition.description()));
    }
    return YamlWriter.braces(fields);
  }

  /** Taking states away never changes what a reference to one that stays means. */
  private List<String> targets(TransitionDef transition) {
    if (transition.targets().size() != 1) {
      return transition.written();
    }
    StateDef target = transition.targets().get(0);
    StateDef survivor = plan.survivor(target);
    if (survivor == target) {
      return transition.written();
    }
    StateDef byName = machine.index().find(transition.source(), survivor.name());
    return List.of(survivor.equals(byName) ? survivor.name() : survivor.path());
  }

  private static void field(List<String> fields, String key, @Nullable Expr expr) {
    if (expr != null) {
      fields.add(key + ": " + YamlWriter.scalar(ExprText.of(expr)));
    }
  }

  private static <T> List<String> map(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.toList());
  }
}
