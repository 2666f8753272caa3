package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.play.scenario.Cues;
import dev.stancefsm.internal.play.scenario.StandInGame;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The stand-in game, with a switch in the page for each of its answers. A name that is asked with
 * several constant arguments, such as {@code near(2)} and {@code near(5)}, has a switch for each.
 * Not thread-safe.
 */
final class Switches extends StandInGame {
  record Switch(String name, String kind, String value, List<String> choices) {}

  /**
   * A name that is asked in only one way has a switch under its plain name.
   *
   * @param spellings how the file writes the call, which stays the same while a param is tuned
   */
  private record Question(
      String name, Queries.ConstantCall call, Set<String> spellings, List<String> choices) {}

  /** Those that the machine has run since they were last taken. */
  private final List<String> actions = new ArrayList<>();

  private @Nullable Cues cues;

  private final List<Question> questions = new ArrayList<>();

  /**
   * Finds what a machine can ask.
   *
   * @param params gives each param's value; null for the definition's
   */
  void fit(Model machine, @Nullable Function<String, Value> params) {
    List<GameCall> asked = new ArrayList<>();
    Map<String, Set<String>> choices = new HashMap<>();
    Walk.everywhere(machine, asks(asked::add));
    for (TransitionDef transition : machine.transitions()) {
      GameCall via = transition.via();
      if (via != null) {
        asked.add(via);
        choices
            .computeIfAbsent(via.function().name(), name -> new LinkedHashSet<>())
            .addAll(transition.written());
      }
    }
    // The page runs no frames, so what only they ask needs no switch.
    for (StateDef state : machine.states()) {
      for (Action action : Walk.flatten(state.behaviour().frame())) {
        Walk.readBy(action).forEach(read -> Walk.in(read, asks(asked::remove)));
      }
    }
    questions.clear();
    for (Signature function : machine.gameNames()) {
      Map<String, Queries.ConstantCall> ways = new LinkedHashMap<>();
      Map<String, Set<String>> spellings = new HashMap<>();
      for (GameCall call : asked) {
        if (call.function().equals(function)) {
          Queries.ConstantCall way = constant(call, params);
          ways.put(way.toString(), way);
          spellings
              .computeIfAbsent(way.toString(), text -> new LinkedHashSet<>())
              .add(ExprText.of(call));
        }
      }
      List<String> targets = List.copyOf(choices.getOrDefault(function.name(), Set.of()));
      ways.forEach(
          (text, way) ->
              questions.add(
                  new Question(
                      ways.size() == 1 ? function.name() : text,
                      way,
                      spellings.getOrDefault(text, Set.of()),
                      targets)));
    }
  }

  private static Consumer<Expr> asks(Consumer<GameCall> found) {
    return expr -> {
      if (expr instanceof Expr.Ask ask) {
        found.accept(ask.call());
      }
    };
  }

  /** Returns a call with its arguments' values, or with none unless all are constants. */
  private static Queries.ConstantCall constant(
      GameCall call, @Nullable Function<String, Value> params) {
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      Value value = Constants.of(argument, params);
      if (value == null) {
        return new Queries.ConstantCall(call.function(), List.of());
      }
      arguments.add(value);
    }
    return new Queries.ConstantCall(call.function(), arguments);
  }

  List<Switch> list() {
    List<Switch> all = new ArrayList<>();
    for (Question question : questions) {
      Signature function = question.call().function();
      List<Value> arguments = question.call().arguments();
      String shown =
          switch (function.kind()) {
            case SWITCHER -> pick(function, arguments, question.choices());
            case TEXT -> answer(function, arguments).text();
            default -> Timeline.brief(answer(function, arguments)).toString();
          };
      all.add(new Switch(question.name(), function.kind().id(), shown, question.choices()));
    }
    return List.copyOf(all);
  }

  ValueType typeOf(String name) throws Declined {
    return question(name).call().function().type();
  }

  /**
   * Returns what finds a switch again after an edit: the plain name if it is its only one, or else
   * its calls.
   */
  Set<String> spellingsOf(String name) throws Declined {
    Question question = question(name);
    return question.call().function().name().equals(name) ? Set.of(name) : question.spellings();
  }

  private Question question(String name) throws Declined {
    return questions.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new Declined("The machine never asks for " + Words.quote(name) + "."));
  }

  /** Reads what was typed for something of a type. */
  static Value read(String name, ValueType type, String text, Model machine) throws Declined {
    return switch (type) {
      case BOOLEAN -> Value.of(Boolean.parseBoolean(text));
      case TEXT -> Value.of(text);
      case NUMBER -> {
        Value number =
            new Queries(machine, new Problems())
                .value(Node.Scalar.of("", text.strip().replaceFirst("^\\+", "")), type);
        if (number == null) {
          throw new Declined(
              name
                  + " takes a number or a duration, such as -0.5, 0.25s or 6 ticks, not "
                  + Words.quote(text)
                  + ".");
        }
        yield number;
      }
    };
  }

  /** Sets the switches that have some spellings. An edit may have changed how many there are. */
  void set(Set<String> spellings, Value value) {
    for (Question question : questions) {
      Signature function = question.call().function();
      if (spellings.contains(function.name())
          || !Collections.disjoint(spellings, question.spellings())) {
        set(new TickEvent.AnswerSet(function, question.call().arguments(), value));
      }
    }
  }

  /** Returns what changes answers in the middle of a tick, for a scenario or a rule's play. */
  Cues cues(Instance machine) {
    cues = cues != null ? cues : new Cues(input -> input.giveTo(machine), () -> {});
    return cues;
  }

  List<String> takeActions() {
    List<String> taken = List.copyOf(actions);
    actions.clear();
    return taken;
  }

  @Override
  public void act(Signature name, List<Value> arguments) {
    actions.add(name.call(arguments.stream().map(Timeline::brief).toList()));
    if (cues != null) {
      cues.reach(name);
    }
  }

  /** An edit may have changed the type of a name since its answer was given. */
  @Override
  public Value answer(Signature name, List<Value> arguments) {
    if (cues != null) {
      cues.reach(name);
    }
    Value answer = super.answer(name, arguments);
    return answer.type() == name.type() ? answer : Value.zero(name.type());
  }

  /** One switch serves all of a switcher's transitions, so its choice may not be among these. */
  @Override
  public String pick(Signature name, List<Value> arguments, List<String> targets) {
    String chosen = super.pick(name, arguments, targets);
    return targets.contains(chosen) ? chosen : targets.get(0);
  }
}
