package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the names that states declare, and counts them against the limit. */
final class DeclarationReader {
  private static final List<String> MAPS =
      List.of("params", "vars", "timers", "conditions", "values", "renamed");

  /** Each waiting send has room for as many fields as any trigger has. */
  private static final int MAX_FIELDS = 64;

  private final Formulas formulas;
  private final Problems problems;
  private int names;

  DeclarationReader(Formulas formulas, Problems problems) {
    this.formulas = formulas;
    this.problems = problems;
  }

  boolean isPastLimit() {
    return names > Limits.NAMES;
  }

  Syntax.Declarations read(Fields state, Position position) {
    int before = names;
    boolean any = state.has("triggers");
    names += state.items("triggers").size();
    for (String key : MAPS) {
      any |= state.has(key);
      names += state.node(key) instanceof Node.Mapping map ? map.entries().size() : 0;
    }
    if (isPastLimit() && before <= Limits.NAMES) {
      problems.add(
          Code.LIMIT,
          position,
          "there are more than " + Limits.NAMES + " params, vars, triggers, timers and conditions",
          "Split it into several machines.");
    }
    if (!any || isPastLimit()) {
      return Syntax.Declarations.NONE;
    }
    List<Syntax.Constant> params = new ArrayList<>();
    for (Node.Entry param : state.named("params")) {
      params.add(new Syntax.Constant(param.key(), Fields.scalar(param, true, problems), List.of()));
    }
    List<Syntax.Timer> timers = new ArrayList<>();
    for (Node.Entry timer : state.named("timers")) {
      timers.add(timer(timer));
    }
    List<Syntax.Rename> renamed = new ArrayList<>();
    for (Node.Entry rename : state.named("renamed")) {
      Node.Scalar now = Fields.scalar(rename, false, problems);
      if (now != null) {
        renamed.add(new Syntax.Rename(rename.key(), now));
      }
    }
    return new Syntax.Declarations(
        params,
        vars(state.named("vars")),
        triggers(state),
        timers,
        named(state, "conditions"),
        named(state, "values"),
        renamed);
  }

  private List<Syntax.Trigger> triggers(Fields state) {
    List<Syntax.Trigger> triggers = new ArrayList<>();
    for (Node item : state.items("triggers")) {
      if (item instanceof Node.Mapping withFields) {
        for (Node.Entry entry : withFields.entries()) {
          triggers.add(new Syntax.Trigger(entry.key(), fields(entry)));
        }
      } else {
        for (Node.Scalar name : Fields.scalars(List.of(item), "triggers", problems)) {
          triggers.add(new Syntax.Trigger(name, List.of()));
        }
      }
    }
    return triggers;
  }

  private List<Syntax.Constant> fields(Node.Entry trigger) {
    if (trigger.value() instanceof Node.Mapping fields && fields.entries().size() <= MAX_FIELDS) {
      return vars(fields.entries());
    } else if (trigger.value() instanceof Node.Mapping) {
      problems.add(
          Code.LIMIT,
          trigger.key().span(),
          "this trigger has more than " + MAX_FIELDS + " fields",
          "Let the game keep some of them.");
    } else if (!(trigger.value() instanceof Node.Empty)) {
      problems.add(
          Code.BAD_VALUE,
          trigger.value().span(),
          "a trigger's fields are written as names with their defaults",
          "Write it as in 'hit: {damage: 0, kind: [blunt, fire]}'.");
    }
    return List.of();
  }

  private List<Syntax.Constant> vars(List<Node.Entry> entries) {
    List<Syntax.Constant> vars = new ArrayList<>();
    for (Node.Entry entry : entries) {
      vars.add(
          entry.value() instanceof Node.Sequence list
              ? listed(entry.key(), list)
              : new Syntax.Constant(entry.key(), Fields.scalar(entry, true, problems), List.of()));
    }
    return vars;
  }

  private Syntax.Constant listed(Node.Scalar name, Node.Sequence list) {
    Set<String> words = new LinkedHashSet<>();
    List<Node.Scalar> items = Fields.scalars(list.items(), name.text(), problems);
    for (Node.Scalar word : items) {
      if (!words.add(word.text())) {
        problems.add(
            Code.DUPLICATE_NAME,
            word.span(),
            Words.quote(word.text()) + " is listed twice",
            "Remove one.");
      }
    }
    if (list.items().isEmpty()) {
      problems.add(
          Code.MISSING_VALUE,
          list.span(),
          Words.quote(name.text()) + " lists no words",
          "List the words that it may hold, as in [calm, angry].");
    }
    return new Syntax.Constant(name, items.isEmpty() ? null : items.get(0), List.copyOf(words));
  }

  private List<Syntax.Named> named(Fields state, String key) {
    List<Syntax.Named> named = new ArrayList<>();
    for (Node.Entry entry : state.named(key)) {
      named.add(
          new Syntax.Named(
              entry.key(), formulas.expression(Fields.scalar(entry, false, problems))));
    }
    return named;
  }

  private Syntax.Timer timer(Node.Entry entry) {
    Fields timer = new Fields(entry.value(), "a timer", Shape.TIMER.keys(), problems);
    if (!timer.has("lasts") && timer.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          entry.key().span(),
          "timer " + Words.quote(entry.key().text()) + " has no 'lasts'",
          "Say how long it runs, as in 'lasts: 0.1s'.");
    }
    boolean sequence = timer.items("start").size() > 1;
    if (sequence && !timer.has("within") && timer.isSound()) {
      timer.report(
          Code.MISSING_VALUE,
          "start",
          "a list of conditions is a sequence, and this one has no 'within'",
          "Say how long it may take, as in 'within: 12 ticks'. To start on any one of them, join them with 'or'.");
    } else if (!sequence && timer.has("within")) {
      timer.report(
          Code.NOT_ALLOWED,
          "within",
          "'within' is for a sequence, and this 'start' has no steps",
          "List them in order, as in 'start: [tap, tap]'.");
    }
    List<Syntax.Formula> start = new ArrayList<>();
    for (Node.Scalar step : timer.oneOrList("start")) {
      Syntax.Formula formula = formulas.expression(step);
      if (formula != null) {
        start.add(formula);
      }
    }
    return new Syntax.Timer(
        entry.key(),
        start,
        formulas.expression(timer.scalar("lasts")),
        formulas.expression(timer.scalar("within")),
        formulas.expression(timer.scalar("paused")));
  }
}
