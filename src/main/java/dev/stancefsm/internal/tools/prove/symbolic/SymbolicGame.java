package dev.stancefsm.internal.tools.prove.symbolic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Domain;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Role;
import dev.stancefsm.internal.tools.prove.search.Step;
import dev.stancefsm.internal.tools.prove.search.Valuation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that a game may do for one step. Two machines that share one get the same inputs. */
final class SymbolicGame {
  private static final Domain TEXT = Domain.of(Range.of(0, 1e9), true);
  private static final Domain DIE = Domain.of(Range.of(0, Math.nextDown(1.0)), false);

  /** Something that the game is asked. A switcher's answer is a place among its choices. */
  record Question(Signature name, List<Term> arguments, List<String> choices) {
    boolean isConstant() {
      return arguments.stream().allMatch(Term.Constant.class::isInstance);
    }

    @Override
    public String toString() {
      return name.name()
          + "#"
          + name.kind()
          + arguments.stream().map(term -> term.id).toList()
          + choices;
    }
  }

  /** What a question has been answered in this step. */
  private static final class Answers {
    /** By the number of actions that had run, the answer wherever it was asked then. */
    final Map<Integer, Cases> byActions = new TreeMap<>();

    /** How many inputs stand for its answers, and where the latest does. */
    int inputs;

    int latest = TRUE;
  }

  /**
   * A send whose place among the others matters.
   *
   * @param trigger 0 for none, or else one more than its place among those that are ordered
   * @param overtakes how many waiting sends it comes before, having been made with a delay
   */
  record Send(Unknown trigger, Cases overtakes) {}

  final Assumptions assumed;
  final List<TriggerDef> ordered;
  final List<Send> sends = new ArrayList<>();

  /** The answers that stay as they are, which are part of the state. */
  final Map<Question, Unknown> held = new LinkedHashMap<>();

  private final Atoms atoms;
  private final Bdd bdd;
  private final @Nullable Set<String> only;
  private final Map<Unknown, Step.Input> inputs = new LinkedHashMap<>();
  private final Map<Question, Answers> answers = new LinkedHashMap<>();
  private final List<Unknown> dice = new ArrayList<>();

  /**
   * Makes a game.
   *
   * @param delivered the triggers whose sends are more than a bit
   * @param only the names that it may change, or null for all
   */
  SymbolicGame(
      Atoms atoms,
      Assumptions assumed,
      Predicate<TriggerDef> delivered,
      @Nullable Set<String> only) {
    this.atoms = atoms;
    this.bdd = atoms.bdd;
    this.assumed = assumed;
    this.only = only;
    this.ordered = assumed.sent().stream().filter(delivered).toList();
  }

  Unknown input(
      String name, Role role, Domain domain, double defaultValue, @Nullable Question question) {
    Unknown input = atoms.terms.unknown(name, role, domain);
    inputs.putIfAbsent(
        input, new Step.Input(input, Values.defaultValue(domain, defaultValue), question));
    return input;
  }

  private Unknown choice(String name, int choices) {
    return input(name, Role.INPUT, Domain.ofChoices(choices), 0, null);
  }

  boolean mayChange(String name) {
    return only == null || only.contains(name);
  }

  /** Makes the ordered sends, each of which may overtake one of some numbers of others. */
  void beginSends(List<Integer> overtaken) {
    while (sends.size() < (ordered.isEmpty() ? 0 : assumed.sends())) {
      Unknown trigger = choice("send#" + sends.size(), 1 + ordered.size());
      atoms.place(trigger);
      Unknown place = choice("overtakes#" + sends.size(), overtaken.size());
      sends.add(
          new Send(
              trigger,
              Cases.ofChoice(atoms, place, code -> atoms.terms.constant(overtaken.get(code)))));
    }
  }

  /** Returns where a trigger that is not ordered is sent. */
  int isSent(TriggerDef trigger) {
    return mayChange(trigger.name()) ? atoms.is(choice(trigger.name() + "#sent", 2), 1) : FALSE;
  }

  /**
   * Returns the value that a send, by its place, gives a field; or, for -1, that the game writes.
   */
  Cases given(VarDef holder, int send) {
    Domain domain = Values.domain(holder, Values.domain(assumed.numbers().get(holder.name())));
    return Cases.ofUnknown(
        atoms, input(holder.name() + "#" + send, Role.INPUT, domain, Values.initial(holder), null));
  }

  int isWritten(VarDef variable) {
    return mayChange(variable.name())
        ? atoms.is(choice(variable.name() + "#written", 2), 1)
        : FALSE;
  }

  Unknown die(int earlier) {
    while (dice.size() <= earlier) {
      dice.add(atoms.terms.unknown("die#" + dice.size(), Role.INPUT, DIE));
    }
    return dice.get(earlier);
  }

  private Domain domain(Question question) {
    return switch (question.name().kind()) {
      case NUMBER -> Values.domain(assumed.numbers().get(question.name().name()));
      case TEXT -> TEXT;
      case SWITCHER -> Domain.ofChoices(question.choices().size());
      case PREDICATE, ACTION, SENSOR -> Domain.ofChoices(2);
    };
  }

  /** Answers a question, given how many actions have run. */
  Cases answer(Question question, Cases actions, int where) {
    boolean changes = mayChange(question.name().name());
    if (!changes && question.isConstant()) {
      Domain domain = domain(question);
      Domain kept = new Domain(domain.range(), domain.whole(), domain.choices(), List.of());
      return Cases.ofUnknown(
          atoms,
          held.computeIfAbsent(
              question, unused -> atoms.terms.unknown("held " + question, Role.STATE, kept)));
    }
    Answers known = answers.computeIfAbsent(question, unused -> new Answers());
    boolean steady = !changes || assumed.steady().contains(question.name().name());
    Map<Integer, Integer> moments = new TreeMap<>();
    (steady ? Cases.of(atoms, 0) : actions)
        .where(where)
        .guards()
        .forEach((count, guard) -> moments.put((int) count.range.low(), guard));
    Map<Integer, Integer> unanswered = new HashMap<>();
    int anew = FALSE;
    for (Map.Entry<Integer, Integer> moment : moments.entrySet()) {
      Cases before = known.byActions.getOrDefault(moment.getKey(), Cases.none(atoms));
      // An answer that is steady is given for every path at once, which keeps its cases simple.
      int open =
          before.guards().values().stream()
              .map(Bdd::not)
              .reduce(steady ? TRUE : moment.getValue(), bdd::and);
      unanswered.put(moment.getKey(), open);
      anew = bdd.or(anew, open);
    }
    Cases fresh = anew == FALSE ? Cases.none(atoms) : fresh(question, known, anew, changes);
    Cases answer = Cases.none(atoms);
    for (Map.Entry<Integer, Integer> moment : moments.entrySet()) {
      Cases added = fresh.where(unanswered.getOrDefault(moment.getKey(), FALSE));
      answer =
          answer.with(
              known.byActions.merge(moment.getKey(), added, Cases::with).where(moment.getValue()));
    }
    return answer;
  }

  private Cases fresh(Question question, Answers known, int where, boolean chosen) {
    // Paths that exclude each other can share an input. An older one would lie too far up in the
    // order.
    boolean shares = bdd.and(known.latest, where) == FALSE;
    known.inputs += shares ? 0 : 1;
    known.latest = shares ? bdd.or(known.latest, where) : where;
    return Cases.ofUnknown(
        atoms,
        input(
            question + "" + known.inputs,
            chosen ? Role.INPUT : Role.FREE,
            domain(question),
            0,
            question));
  }

  /** Returns the step, once every machine has run and been asked all that it will be. */
  Step step(Map<Unknown, Cases> next, int allowed, Cases drawn, boolean sending) {
    List<Integer> made = new ArrayList<>();
    int legal = allowed;
    for (Send send : sends) {
      int sent = not(atoms.is(send.trigger(), 0));
      legal = bdd.and(legal, bdd.or(not(sent), made.isEmpty() ? TRUE : made.get(made.size() - 1)));
      made.add(sent);
      for (int i = 0; i < ordered.size(); i++) {
        legal =
            mayChange(ordered.get(i).name())
                ? legal
                : bdd.and(legal, not(atoms.is(send.trigger(), i + 1)));
      }
    }
    assumed.sent().stream()
        .filter(trigger -> sending && !ordered.contains(trigger))
        .forEach(trigger -> made.add(isSent(trigger)));
    List<Integer> atMost = new ArrayList<>();
    while (atMost.size() <= Math.min(assumed.sends(), made.size())) {
      atMost.add(TRUE);
    }
    for (int sent : made) {
      for (int count = atMost.size() - 1; count >= 0; count--) {
        atMost.set(
            count, bdd.choose(sent, count == 0 ? FALSE : atMost.get(count - 1), atMost.get(count)));
      }
    }
    return new Step(
        next,
        bdd.and(legal, atMost.get(atMost.size() - 1)),
        List.copyOf(inputs.values()),
        atMost,
        List.copyOf(dice),
        drawn);
  }

  /** Returns where no send overtakes another. */
  int inOrder() {
    return sends.stream().map(send -> send.overtakes().is(0)).reduce(TRUE, bdd::and);
  }

  /**
   * Returns the writes and the sends of a tick that was played. One that overtakes has a delay of
   * 2.
   */
  List<Input> before(Valuation played) {
    List<Input> given = new ArrayList<>();
    for (VarDef variable : assumed.written()) {
      if (played.holds(isWritten(variable))) {
        given.add(
            new TickEvent.Assigned(
                variable.name(), Values.held(variable, played.of(given(variable, -1)))));
      }
    }
    for (int i = 0; i < sends.size(); i++) {
      int send = i;
      int code = (int) played.of(sends.get(i).trigger());
      if (code > 0) {
        TriggerDef trigger = ordered.get(code - 1);
        List<Value> fields =
            trigger.fields().stream()
                .map(field -> Values.held(field, played.of(given(field, send))))
                .toList();
        given.add(
            TickEvent.Sent.of(trigger, played.of(sends.get(i).overtakes()) > 0 ? 2 : 1, fields));
      }
    }
    assumed.sent().stream()
        .filter(trigger -> !ordered.contains(trigger) && played.holds(isSent(trigger)))
        .forEach(trigger -> given.add(new TickEvent.Sent(trigger.name())));
    return given;
  }

  /**
   * Returns the answers of a step that was played, by how many actions had run as each was given.
   */
  Map<Integer, List<TickEvent.AnswerSet>> answers(Valuation played) {
    Map<Integer, List<TickEvent.AnswerSet>> given = new TreeMap<>();
    answers.forEach(
        (question, known) -> {
          Signature name = question.name();
          List<Value> arguments = new ArrayList<>();
          question
              .arguments()
              .forEach(
                  term ->
                      arguments.add(
                          Values.value(
                              atoms, name.parameters().get(arguments.size()), played.of(term))));
          boolean first = true;
          for (Map.Entry<Integer, Cases> moment : known.byActions.entrySet()) {
            double number = played.of(moment.getValue());
            if (!Double.isNaN(number)) {
              Value answer =
                  question.choices().isEmpty()
                      ? Values.value(atoms, name.type(), number)
                      : Value.of(question.choices().get((int) number));
              given
                  .computeIfAbsent(first ? 0 : moment.getKey(), unused -> new ArrayList<>())
                  .add(new TickEvent.AnswerSet(name, arguments, answer));
              first = false;
            }
          }
        });
    return given;
  }
}
