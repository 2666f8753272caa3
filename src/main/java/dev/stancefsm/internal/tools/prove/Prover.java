package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.prove.Verdict.Outcome;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides rules. Those of one machine go faster in a row. Not thread-safe. */
public final class Prover {
  private final PlayFinder finder;

  public Prover(Effort effort) {
    this.finder = new PlayFinder(effort, true);
  }

  public Verdict prove(Rule rule) {
    boolean wanted = rule.kind() == Rule.Kind.CAN_HAPPEN;
    try {
      Script play = finder.find(rule, rule.assumed());
      if (play == null) {
        return new Verdict(rule, wanted ? Outcome.BROKEN : Outcome.HOLDS, null, whyNone(rule));
      }
      boolean shortest = finder.wasShortest;
      play = steadier(rule, play);
      List<String> notes = remarks(play);
      notes.addAll(shortest ? List.of() : List.of("There may be a shorter play."));
      return new Verdict(rule, wanted ? Outcome.HOLDS : Outcome.BROKEN, play, notes);
    } catch (Undecided undecided) {
      return new Verdict(
          rule, Outcome.UNDECIDED, null, advice(undecided, wanted ? "shows it" : "breaks it"));
    }
  }

  /** Prefers a play of the same length in which no answer changes within a tick. */
  private Script steadier(Rule rule, Script play) {
    if (rule.kind() == Rule.Kind.CAN_ALWAYS_REACH
        || play.ticks().stream().allMatch(tick -> tick.during().isEmpty())) {
      return play;
    }
    try {
      Script steady =
          finder.find(
              rule, rule.assumed().withSteady(Assumptions.questions(rule.executable().model())));
      return steady != null && steady.lastTick() <= play.lastTick() ? steady : play;
    } catch (Undecided noMatter) {
      return play;
    }
  }

  /** Returns what there is to say if no play decides a rule. */
  private List<String> whyNone(Rule rule) {
    try {
      if (!rule.assumed().always().isEmpty() && !finder.canTick(rule)) {
        return List.of(
            "That is only because the assumptions allow no play, or none past its start.");
      } else if (rule.then() != null
          && finder.find(rule.canHappen(rule.condition()), rule.assumed()) == null) {
        return List.of(
            "It holds only because " + ExprText.of(rule.condition()) + " never happens.");
      }
    } catch (Undecided unknown) {
      return List.of("It is not known whether any play puts it to the test.");
    }
    return rule.kind() == Rule.Kind.CAN_HAPPEN ? List.of("It happens in no play.") : List.of();
  }

  /** Returns what a play needs that a reader could miss. */
  public static List<String> remarks(Script play) {
    List<String> notes = new ArrayList<>();
    Set<String> changing = new LinkedHashSet<>();
    for (int i = 0; i <= play.lastTick(); i++) {
      int tick = i;
      play.ticks()
          .get(i)
          .during()
          .forEach(
              (cue, inputs) -> {
                for (Input input : inputs) {
                  TickEvent.AnswerSet setting = (TickEvent.AnswerSet) input;
                  if (changing.add(setting.name().name())) {
                    notes.add(
                        "In tick "
                            + tick
                            + ", "
                            + setting.question()
                            + " changes to "
                            + setting.answer()
                            + " as the action "
                            + cue.subject()
                            + " runs.");
                  }
                }
              });
    }
    if (!changing.isEmpty()) {
      notes.add(
          "If that cannot happen within a tick of your game, assume 'steady: " + changing + "'.");
    }
    if (play.seed() != 0) {
      notes.add("The dice fall so with the seed " + play.seed() + ".");
    }
    return notes;
  }

  /** Says how far a search went. */
  public static String reach(Undecided undecided, String whatAPlayDoes) {
    return undecided.depth < 2
        ? "The search did not get past the start."
        : "No play of up to "
            + Words.count(undecided.depth - 1, "tick")
            + " "
            + whatAPlayDoes
            + ".";
  }

  /** Returns how far a search went, and what may settle it. */
  private static List<String> advice(Undecided undecided, String whatAPlayDoes) {
    List<String> notes = new ArrayList<>(List.of(reach(undecided, whatAPlayDoes)));
    String numbers =
        undecided.numbers.isEmpty()
            ? ""
            : "assume 'numbers' for " + String.join(", ", undecided.numbers);
    notes.add(
        switch (undecided.why) {
          case EFFORT ->
              "The effort ran out. Raise it with --effort, or "
                  + (numbers.isEmpty() ? "" : numbers + ", ")
                  + (numbers.isEmpty() ? "assume " : "")
                  + "fewer 'sends' or 'steady: all'.";
          case NUMBERS ->
              "A longer one might, with numbers that were not found. To settle it, "
                  + (numbers.isEmpty()
                      ? "keep each var between bounds, with min, max or clamp"
                      : numbers)
                  + ".";
          case DICE ->
              "A longer one does if the dice fall just so, but no seed was found for that. Try it with likelier 'params'.";
          case QUEUE ->
              "After that, more sends can be waiting than the search has room for. Assume fewer 'sends', or leave a trigger out of 'sent'.";
          case REPLAY ->
              "The engine did not play a longer one as it was found. Assume 'steady: all' and 'numbers', or leave a trigger out of 'sent'.";
        });
    return notes;
  }
}
