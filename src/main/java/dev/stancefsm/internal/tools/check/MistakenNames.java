package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.resolve.Scope;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.syntax.Formulas;
import dev.stancefsm.internal.compile.syntax.Guesses;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * With no game to check against, warns of names that were left to the game or taken for text, but
 * are surely meant for the format. A name alone is never enough, since a game may have any.
 */
final class MistakenNames {
  /** A word, and then perhaps an operator and the first character of its operand. */
  private static final Pattern SUM =
      Pattern.compile("([\\p{L}_]\\w*)(?:( *\\* *| +[-+/%] +)([\\w.(]).*)?");

  /** With more params than this, none is compared with the others. */
  private static final int MAX_PARAMS = 500;

  private final Model machine;
  private final Problems problems;

  /** By their names within their states. */
  private final Map<String, TimerDef> timers = new HashMap<>();

  /** The declared names that are laid over the same name in a base. */
  private final Set<Span> restated;

  MistakenNames(Model machine, Set<Span> restated, Problems problems) {
    this.restated = restated;
    this.machine = machine;
    this.problems = problems;
  }

  void report() {
    machine.timers().forEach(each -> timers.putIfAbsent(WarningText.ownName(each.name()), each));
    Walk.parts(machine, Expr.Ask.class).forEach(ask -> warn(ask.call(), remedy(ask)));
    Walk.actions(machine, Action.Call.class).forEach(action -> warn(action.call(), remedy(action)));
    for (Expr.Compare compare : Walk.parts(machine, Expr.Compare.class)) {
      checkWord(compare.left(), compare.right());
      checkWord(compare.right(), compare.left());
    }
    machine.params().forEach(this::checkText);
    new BareFields(machine)
        .find()
        .forEach(
            (ask, field) ->
                warn(
                    ask.call(),
                    Remedy.didYouMean(field)
                        .then("A field follows its trigger's name and a dot.")));
    checkRemovals();
    checkStateNames();
  }

  /** A game may have a 'removed', so it counts only as a whole value that replaces a base's. */
  private void checkRemovals() {
    for (StateDef state : machine.states()) {
      Stream.of(state.behaviour().paused(), state.behaviour().timeScale())
          .filter(value -> value instanceof Expr.Ask ask && mayExtend(ask.call()))
          .forEach(this::checkRemoval);
    }
    for (ConditionDef named : machine.conditions()) {
      checkRemoval(isRestated(named.position()) ? named.body() : null);
    }
    for (TimerDef timer : machine.timers()) {
      if (isRestated(timer.position())) {
        Stream.of(timer.start(), timer.paused(), timer.lasts()).forEach(this::checkRemoval);
      }
    }
  }

  private void checkRemoval(@Nullable Expr value) {
    if (value instanceof Expr.Ask ask
        && ask.operands().isEmpty()
        && ask.call().function().name().equals("removed")) {
      warn(ask.call(), Guesses.forReuse("removed"));
    }
  }

  private boolean isRestated(Position name) {
    return restated.contains(name.written().wordSpan());
  }

  private static boolean mayExtend(GameCall call) {
    return call.position().source().text().contains("extends");
  }

  private void checkWord(Expr holder, Expr other) {
    if (other instanceof Expr.Ask ask && ask.operands().isEmpty()) {
      holder.words().stream()
          .filter(ask.call().function().name()::equalsIgnoreCase)
          .findFirst()
          .ifPresent(word -> warn(ask.call(), Scope.quoted(word)));
    }
  }

  /**
   * Finds a state's name as a test, where only states have capitals. In a transition into or out of
   * that state, it is the game's word for what the state stands for.
   */
  private void checkStateNames() {
    List<Expr.Ask> capitals = Walk.parts(machine, Expr.Ask.class);
    capitals.removeIf(ask -> !Character.isUpperCase(ask.call().function().name().charAt(0)));
    if (machine.gameNames().stream().noneMatch(each -> Character.isLowerCase(each.name().charAt(0)))
        || !capitals.stream().allMatch(this::namesAState)) {
      return;
    }
    capitals.removeIf(ask -> ask.type() != ValueType.BOOLEAN);
    for (TransitionDef transition : machine.transitions()) {
      for (Expr.Ask ask : Walk.parts(transition.when(), Expr.Ask.class)) {
        String name = ask.call().function().name();
        if (Stream.concat(Stream.of(transition.source()), transition.targets().stream())
                .anyMatch(state -> state.name().equals(name))
            && Character.isUpperCase(name.charAt(0))) {
          return;
        }
      }
    }
    for (Expr.Ask ask : capitals) {
      warn(
          ask.call(),
          "To ask whether that state is active, write in(" + ask.call().function().name() + ").");
    }
  }

  private void warn(GameCall call, @Nullable String remedy) {
    Guesses.Call guess =
        remedy != null || call.arguments().isEmpty()
            ? null
            : Guesses.forName(call.function().name());
    String mend = guess != null && fits(guess, call) ? remedy(guess, call) : remedy;
    if (mend != null) {
      warn(call, Remedy.of(mend));
    }
  }

  private void warn(GameCall call, Remedy remedy) {
    problems.add(
        Code.MISTAKEN_NAME,
        call.position(),
        Words.quote(call.function().name()) + " means nothing here, so it is left to the game",
        remedy);
  }

  private static String remedy(Guesses.Call guess, GameCall call) {
    boolean needsMembers = guess == Guesses.Call.EDGE || guess == Guesses.Call.HELD;
    return needsMembers && call.arguments().get(0) instanceof Expr.TriggerRef
        ? "A trigger is true only in the tick of its send, so write its name alone. A button that is held is a predicate, which has .began, .ended and .time."
        : guess.remedy();
  }

  private @Nullable String remedy(Expr.Ask ask) {
    Boolean flag = Fields.flag(ask.call().function().name());
    TimerDef timer = timers.get(ask.call().function().name());
    if (!ask.operands().isEmpty()) {
      return null;
    } else if (ask.call().function().name().equalsIgnoreCase("inherited")
        && mayExtend(ask.call())) {
      return Guesses.forReuse("inherited");
    } else if (ask.type() == ValueType.TEXT) {
      return null;
    } else if (flag != null) {
      return "In an expression, write " + flag + ".";
    }
    return timer != null && ask.type() == ValueType.BOOLEAN
        ? "Outside its state, the timer is called " + Words.quote(timer.name()) + "."
        : null;
  }

  private static @Nullable String remedy(Action.Call action) {
    String name = action.call().function().name().toLowerCase(Locale.ROOT);
    boolean inherits = name.equals("inherit") || Spelling.distance(name, "inherited") <= 1;
    if (!action.call().arguments().isEmpty()
        || !(inherits || name.equals("removed"))
        || !mayExtend(action.call())) {
      return null;
    }
    return inherits ? "To keep the base's actions, write 'inherited'." : Guesses.forReuse(name);
  }

  /** Returns whether a call's arguments make sense only if the guess is what was meant. */
  private boolean fits(Guesses.Call guess, GameCall call) {
    Expr first = call.arguments().get(0);
    boolean alone = call.arguments().size() == 1;
    boolean acts = call.function().kind() == Signature.Kind.ACTION;
    return switch (guess) {
      case CHOOSE -> !acts && call.arguments().size() == 3;
      case STATE_TIME, IN_STATE -> !acts && alone && namesAState(first);
      case GO -> acts && alone && namesAState(first);
      case TIME_LEFT, ENDED -> !acts && alone && first instanceof Expr.TimerRef;
      case START, STOP -> acts && alone && first instanceof Expr.TimerRef;
      case SEND -> acts && first instanceof Expr.TriggerRef;
      case EDGE, HELD -> !acts && alone && first.type() == ValueType.BOOLEAN;
      case RANDOM, WAIT, CLOCK -> false;
    };
  }

  private boolean namesAState(Expr argument) {
    return argument instanceof Expr.Ask ask
        && ask.operands().isEmpty()
        && machine.index().names().contains(ask.call().function().name());
  }

  /** A value that starts with a word which is no param is text, whatever follows. */
  private void checkText(ParamDef param) {
    Matcher sum = SUM.matcher(param.written().text());
    if (!(param.expr() instanceof Expr.Literal)
        || param.value().type() != ValueType.TEXT
        || machine.pinned().contains(param.name())
        || !sum.matches()) {
      return;
    }
    String word = sum.group(1);
    boolean calculates = sum.group(2) != null;
    String ofReuse = isRestated(param.position()) ? Guesses.forReuse(word) : null;
    String meant = calculates || word.contains("_") ? nearParam(word, param) : null;
    if (meant != null
        || ofReuse != null
        || (calculates
            && sum.group(2).contains("*")
            && Character.isDigit(sum.group(3).charAt(0)))) {
      problems.add(
          Code.MISTAKEN_NAME,
          param.written().span(),
          "param "
              + Words.quote(param.name())
              + " is text, since "
              + Words.quote(word)
              + " is no param",
          (meant != null
                  ? Remedy.didYouMean(meant)
                  : Remedy.of(ofReuse != null ? ofReuse : "What can change goes under 'values'."))
              .then(Formulas.AS_TEXT));
    }
  }

  private @Nullable String nearParam(String word, ParamDef user) {
    for (ParamDef other :
        machine.params().size() > MAX_PARAMS ? List.<ParamDef>of() : machine.params()) {
      String name = WarningText.ownName(other.name());
      if (other.value().type() != ValueType.TEXT
          && other.owner().holds(user.owner())
          && InferredNames.isSlip(word, name)) {
        return name;
      }
    }
    return null;
  }
}
