package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Warns of a chance that reads as one roll, but is rolled in every tick until it comes up. */
final class RepeatedChances {
  /** A smaller chance is likely meant as a rate. */
  private static final double MIN = 0.1;

  /** A rate is a slip too if it leaves a later {@code after} less of a chance than this. */
  private static final double HOPELESS = 0.01;

  private RepeatedChances() {}

  /** Takes the states that have a chain of chances, whose own warning has the same remedy. */
  static void report(Model machine, Set<StateDef> chained, Problems problems) {
    for (TransitionDef transition : machine.transitions()) {
      List<Expr> parts = TransitionFacts.conjuncts(transition.when());
      for (Expr part : parts) {
        double odds = part instanceof Expr.Chance chance ? constant(chance.probability()) : 0;
        if (odds > 0
            && odds < 1
            && !chained.contains(transition.source())
            && (transition.hasTarget() || transition.after() != null)
            && isRepeated(machine, transition, parts)
            && (odds >= MIN || starvesAnother(machine, transition, odds))) {
          long usual = (long) Math.ceil(Math.log(HOPELESS) / Math.log(1 - odds));
          problems.add(
              Code.REPEATED_CHANCE,
              transition.position(),
              ExprText.of(part)
                  + " is rolled again in every tick, so 99 times in 100 it comes up within "
                  + usual
                  + " ticks",
              "To roll once, give this and the other outcome a 'weight' each. For a rate, write chance(n * dt), with n a second.");
        }
      }
    }
  }

  private static double constant(@Nullable Expr number) {
    Value value = number == null ? Value.of(0) : Constants.of(number);
    return value == null ? Double.NaN : value.number();
  }

  private static List<TransitionDef> later(TransitionDef transition) {
    List<TransitionDef> all = transition.source().transitions();
    return all.subList(transition.id() - all.get(0).id() + 1, all.size());
  }

  /** It is rolled once if it waits for a moment, or if a miss leads elsewhere in the same tick. */
  private static boolean isRepeated(Model machine, TransitionDef transition, List<Expr> parts) {
    List<Object> needs = parts.stream().map(Fingerprint::of).collect(Collectors.toList());
    return !transition.isPrompted()
        && parts.stream().noneMatch(part -> isBrief(machine, part))
        && later(transition).stream()
            .noneMatch(
                other ->
                    other.on().isEmpty()
                        && (other.after() == null
                            || Fingerprint.of(other.after())
                                .equals(Fingerprint.of(transition.after())))
                        && TransitionFacts.conjuncts(other.when()).stream()
                            .allMatch(
                                part ->
                                    !(part instanceof Expr.Chance)
                                        && needs.contains(Fingerprint.of(part))));
  }

  private static boolean isBrief(Model machine, Expr part) {
    return part instanceof Expr.TimerRef timer
        ? Ticks.length(constant(machine.timers().get(timer.index()).lasts()), machine.tickRate(), 1)
            == 1
        : part instanceof Expr.Compare moment
            && moment.inTicks()
            && moment.relation() == Relation.EQUAL;
  }

  private static boolean starvesAnother(Model machine, TransitionDef transition, double odds) {
    return TransitionFacts.conjuncts(transition.when()).size() == 1
        && transition.after() != null
        && transition.source().transitions().stream()
            .filter(
                other ->
                    other.when() == null
                        && other.hasTarget()
                        && !other.targets().equals(transition.targets()))
            .map(
                other ->
                    (constant(other.after()) - constant(transition.after())) * machine.tickRate())
            .anyMatch(rolls -> Math.pow(1 - odds, rolls) < HOPELESS);
  }
}
