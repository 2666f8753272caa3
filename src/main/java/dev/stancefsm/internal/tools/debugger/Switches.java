package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Answers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A game whose answers are set in the page. A name that is asked with several constant arguments,
 * such as {@code near(2)} and {@code near(5)}, has a switch for each. Not thread-safe.
 */
final class Switches implements Answers {
  record Switch(String name, String kind, String value, List<String> choices) {}

  /** A name that is asked in only one way has a switch under its plain name. */
  private record Question(String name, String call, Signature function, List<String> choices) {}

  private final Map<String, Value> values = new LinkedHashMap<>();
  private final List<Question> questions = new ArrayList<>();

  /** By the game's name: the different calls of it, and for a switcher its targets. */
  private final Map<String, Set<String>> calls = new HashMap<>();

  private final Map<String, Set<String>> choices = new HashMap<>();

  /** Finds what a machine can ask. Answers to what it asked before are kept. */
  void fit(Model machine) {
    calls.clear();
    choices.clear();
    questions.clear();
    machine.conditions().forEach(condition -> visit(condition.body()));
    machine.timers().forEach(timer -> visit(timer.start()));
    machine.timers().forEach(timer -> visit(timer.lasts()));
    for (StateDef state : machine.states()) {
      StateDef.Behaviour does = state.behaviour();
      List.of(does.enter(), does.exit(), does.tick()).forEach(list -> list.forEach(this::visit));
    }
    machine.transitions().forEach(this::visit);
    for (Signature function : machine.gameNames()) {
      Set<String> asked = calls.getOrDefault(function.name(), Set.of());
      if (function.kind() != Signature.Kind.ACTION) {
        for (String call : asked) {
          questions.add(
              new Question(
                  asked.size() == 1 ? function.name() : call,
                  call,
                  function,
                  List.copyOf(choices.getOrDefault(function.name(), Set.of()))));
        }
      }
    }
  }

  List<Switch> list() {
    List<Switch> all = new ArrayList<>();
    for (Question question : questions) {
      Signature function = question.function();
      Value value = valueOf(question.call(), function);
      String shown =
          switch (function.kind()) {
            case SWITCHER -> chosen(value, question.choices());
            case TEXT -> value.text();
            default -> value.toString();
          };
      all.add(new Switch(question.name(), function.kind().id(), shown, question.choices()));
    }
    return List.copyOf(all);
  }

  /** Reads what was typed for a switch. */
  Value read(String name, String text) throws Refusal {
    Question question =
        questions.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () -> new Refusal("The machine never asks for " + Words.quote(name) + "."));
    return switch (question.function().type()) {
      case BOOLEAN -> Value.of(Boolean.parseBoolean(text));
      case TEXT -> Value.of(text);
      case NUMBER -> {
        if (!text.strip().matches("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,2})?")) {
          throw new Refusal(
              name + " takes a number, such as 2 or -0.5, not " + Words.quote(text) + ".");
        }
        yield Value.of(Double.parseDouble(text));
      }
    };
  }

  void set(String name, Value value) {
    boolean only = calls.getOrDefault(name, Set.of()).size() == 1;
    values.keySet().removeIf(key -> key.equals(name) || (only && key.startsWith(name + "(")));
    values.put(name, value);
  }

  /** Returns the answers in the order that they were set. */
  Map<String, Value> values() {
    return new LinkedHashMap<>(values);
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    Set<String> asked = calls.getOrDefault(name.name(), Set.of());
    String call = name.call(arguments);
    return valueOf(asked.contains(call) ? call : name.name(), name);
  }

  @Override
  public String pick(Signature name, List<Value> arguments, List<String> targets) {
    return chosen(answer(name, arguments), targets);
  }

  @Override
  public void act(Signature name, List<Value> arguments) {}

  private static String chosen(Value value, List<String> targets) {
    return targets.contains(value.text()) ? value.text() : targets.get(0);
  }

  /** An edit may have changed how many ways a name is asked in, or its type. */
  private Value valueOf(String call, Signature function) {
    Value value = values.getOrDefault(call, values.get(function.name()));
    return value != null && value.type() == function.type() ? value : Value.zero(function.type());
  }

  private void visit(TransitionDef transition) {
    visit(transition.after());
    visit(transition.when());
    transition.actions().forEach(this::visit);
    GameCall via = transition.via();
    if (via != null) {
      asks(via);
      via.arguments().forEach(this::visit);
      choices
          .computeIfAbsent(via.function().name(), name -> new LinkedHashSet<>())
          .addAll(transition.written());
    }
  }

  private void visit(Action action) {
    if (action instanceof Action.Call call) {
      call.call().arguments().forEach(this::visit);
    } else if (action instanceof Action.Assign assign) {
      visit(assign.value());
    }
  }

  private void visit(@Nullable Expr expr) {
    if (expr instanceof Expr.Ask ask) {
      asks(ask.call());
    }
    if (expr != null && !(expr instanceof Expr.ConditionRef)) {
      expr.operands().forEach(this::visit);
    }
  }

  private void asks(GameCall call) {
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      Value constant = Constants.of(argument);
      if (constant == null) {
        arguments.clear();
        break;
      }
      arguments.add(constant);
    }
    calls
        .computeIfAbsent(call.function().name(), name -> new LinkedHashSet<>())
        .add(call.function().call(arguments));
  }
}
