package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Expr.Member.Kind;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.text.Fix;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks members, such as {@code fuse.left}, and notes what the machine must sample for them. */
public final class MemberChecker {
  private static final List<Kind> OF_A_TIMER = List.of(Kind.LEFT, Kind.ENDED);
  public static final List<Kind> OF_A_SAMPLE = List.of(Kind.BEGAN, Kind.ENDED, Kind.TIME);

  private MemberChecker() {}

  /** Returns the member that a dotted name stands for if it is not declared; or else null. */
  static Phrase.@Nullable Member split(Phrase.Name phrase, Scope scope, StateDef from) {
    String name = phrase.name();
    int dot = name.lastIndexOf('.');
    if (dot < 0 || !phrase.parts().isEmpty() || scope.find(from, name) != null) {
      return null;
    }
    Phrase.Name subject =
        new Phrase.Name(name.substring(0, dot), List.of(), phrase.at(), phrase.at() + dot);
    String word = name.substring(dot + 1);
    return kind(word) != null || scope.find(from, subject.name()) != null
        ? new Phrase.Member(subject, word, phrase.at(), phrase.end())
        : null;
  }

  static @Nullable Kind kind(String word) {
    for (Kind kind : Kind.values()) {
      if (kind.id().equals(word)) {
        return kind;
      }
    }
    return null;
  }

  static @Nullable Expr check(Phrase.Member phrase, ExpressionChecker checker) {
    Scope scope = checker.scope;
    String name = phrase.subject().name();
    Declared own = scope.find(checker.state, name);
    if (own == null
        && (scope.targets.exists(checker.state, name)
            || (scope.each.isIt(name) && scope.state(checker.state, name) != null))
        && !scope.catalog.values().containsKey(name)) {
      return checker.refuse(
          Code.WRONG_TYPE,
          phrase,
          Words.quote(name) + " is a state, which has no members",
          "Its time is in(" + name + ").time.");
    }
    Expr subject = phrase.subject().accept(checker);
    if (subject == null) {
      return null;
    }
    List<Kind> offered = offeredBy(subject);
    Kind kind = kind(phrase.word());
    if (kind == Kind.LEFT && scope.inferred && subject instanceof Expr.Ask && !offered.isEmpty()) {
      // The name was only presumed to be the game's, and none of those has a time left.
      return ActionChecker.declared(phrase.subject(), checker, Reference.Kind.TIMER);
    } else if (kind == null || !offered.contains(kind)) {
      return refuse(phrase, subject, own, offered, checker);
    } else if (kind == Kind.LEFT || subject instanceof Expr.In) {
      return new Expr.Member(subject, kind, -1);
    }
    String full = ExprText.of(subject);
    SampleDef sample = scope.samples.get(full);
    if (sample == null && checker.place == Place.QUERY) {
      return subject instanceof Expr.TimerRef
          ? new Expr.Member(subject, kind, -1)
          : checker.refuse(
              Code.NOT_ALLOWED,
              phrase,
              "the machine does not sample " + Words.quote(full),
              "It keeps .began, .ended and .time only for a name of which it uses one itself.");
    } else if (sample == null) {
      sample =
          new SampleDef(scope.samples.size(), full, own == null ? scope.root : own.owner, subject);
      scope.samples.put(full, sample);
    }
    return new Expr.Member(subject, kind, sample.index());
  }

  public static List<Kind> offeredBy(Expr subject) {
    if (subject instanceof Expr.TimerRef) {
      return OF_A_TIMER;
    } else if (subject instanceof Expr.In) {
      return List.of(Kind.TIME);
    }
    boolean named =
        subject instanceof Expr.ConditionRef
            || subject instanceof Expr.VarRef
            || (subject instanceof Expr.Ask && subject.operands().isEmpty());
    return named && subject.type() == ValueType.BOOLEAN ? OF_A_SAMPLE : List.of();
  }

  private static @Nullable Expr refuse(
      Phrase.Member phrase,
      Expr subject,
      @Nullable Declared own,
      List<Kind> offered,
      ExpressionChecker checker) {
    boolean trigger = subject instanceof Expr.TriggerRef;
    List<String> words = new ArrayList<>(own == null ? List.of() : own.fields.keySet());
    for (Kind kind : offered) {
      words.add(kind.id());
    }
    String text = ExprText.of(subject);
    String otherwise = words.isEmpty() ? "" : "It has: " + Words.list(words) + ". ";
    if (trigger) {
      otherwise +=
          "Fields are declared with the trigger, as in '"
              + text
              + ": {damage: 0}'. A trigger itself is true only in the tick that it arrives.";
    } else if (!(subject instanceof Expr.TimerRef) && !offered.equals(OF_A_SAMPLE)) {
      otherwise +=
          "For .began, .ended or .time, give the test a name under 'conditions' and use that.";
    }
    Remedy remedy = checker.scope.problems.suggest(phrase.word(), words, otherwise.trim());
    return checker.refuse(
        Code.UNKNOWN_NAME,
        phrase,
        Words.quote(text)
            + " has no "
            + (trigger ? "field " : "member ")
            + Words.quote(phrase.word()),
        trigger ? remedy.or(new Fix.AddField(text, phrase.word())) : remedy);
  }
}
