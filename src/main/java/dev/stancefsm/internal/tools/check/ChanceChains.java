package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of neighbouring transitions whose chances add up to 1, as if one draw chose among them. */
final class ChanceChains {
  /** Lets thirds be written as 0.33. */
  private static final double ROUNDING = 0.015;

  private ChanceChains() {}

  /** Returns the states that it warns of. */
  static Set<StateDef> report(Model machine, Problems problems) {
    Set<StateDef> chained = new HashSet<>();
    for (StateDef state : machine.states()) {
      List<TransitionDef> chain = new ArrayList<>();
      for (TransitionDef transition : state.transitions()) {
        if (odds(transition) == 0
            || (!chain.isEmpty() && !rest(chain.get(0)).equals(rest(transition)))) {
          if (!areTossesBefore(chain, transition)) {
            check(chain, chained, problems);
          }
          chain.clear();
        }
        if (odds(transition) > 0) {
          chain.add(transition);
        }
      }
      check(chain, chained, problems);
    }
    return chained;
  }

  /** Two tosses of a coin add up to 1 by accident, if the next transition is there for neither. */
  private static boolean areTossesBefore(List<TransitionDef> chain, TransitionDef next) {
    return chain.size() == 2 && odds(chain.get(0)) == 0.5 && rest(chain.get(0)).equals(rest(next));
  }

  private static void check(List<TransitionDef> chain, Set<StateDef> chained, Problems problems) {
    if (chain.size() > 1
        && Math.abs(chain.stream().mapToDouble(ChanceChains::odds).sum() - 1) < ROUNDING) {
      chained.add(chain.get(0).source());
      double second = (1 - odds(chain.get(0))) * odds(chain.get(1));
      problems.add(
          Code.CHANCE_CHAIN,
          chain.get(1).position(),
          "these "
              + chain.size()
              + " chances add up to 1, but each is drawn only if those above it fail, so this one is taken "
              + Math.round(100 * second)
              + " times in 100",
          "To pick one of them, give each a 'weight' in place of its chance().");
    }
  }

  /** Returns the constant chance, short of certainty, that a transition to a state needs; or 0. */
  private static double odds(TransitionDef transition) {
    for (Expr part : TransitionFacts.conjuncts(transition.when())) {
      Value odds = part instanceof Expr.Chance chance ? Constants.of(chance.probability()) : null;
      if (odds != null
          && transition.hasTarget()
          && transition.weight() == null
          && odds.number() > 0
          && odds.number() < 1) {
        return odds.number();
      }
    }
    return 0;
  }

  /** Returns what else it waits for. */
  private static List<Object> rest(TransitionDef transition) {
    List<Object> rest =
        new ArrayList<>(List.of(transition.on(), Fingerprint.of(transition.after())));
    TransitionFacts.conjuncts(transition.when()).stream()
        .filter(part -> !(part instanceof Expr.Chance))
        .forEach(part -> rest.add(Fingerprint.of(part)));
    return rest;
  }
}
