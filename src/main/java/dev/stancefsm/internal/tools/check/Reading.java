package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what one guard or condition means, in the order that a tick would evaluate it. */
final class Reading {
  /** A guard is looked into no further than this many parts. */
  static final int MOST_PARTS = 400;

  private static final int MOST_TAGGED = 64;

  /** Lets a caller say what it knows better. */
  interface Assumptions {
    /** Returns what a boolean part means, or null to leave it to the reading. */
    default @Nullable Claim meaning(Expr part) {
      return null;
    }

    /** Returns whether nothing may be concluded from a part. */
    default boolean doubts(Expr part) {
      return false;
    }
  }

  static final Assumptions NONE = new Assumptions() {};

  final Unknowns unknowns;
  final Moment moment;

  /** The state whose {@code state_time} is meant. */
  final StateDef owner;

  /** The innermost state that is known to be active. */
  private final StateDef active;

  private final Assumptions assumptions;
  private final Terms terms = new Terms(this);
  private int parts;
  private int comparedFlags;

  Reading(
      Unknowns unknowns, Moment moment, StateDef owner, StateDef active, Assumptions assumptions) {
    this.unknowns = unknowns;
    this.moment = moment;
    this.owner = owner;
    this.active = active;
    this.assumptions = assumptions;
  }

  /** Says when a transition holds, if the inputs stand still while a state is active. */
  static Claim still(
      Unknowns unknowns, TransitionDef transition, StateDef active, Assumptions assumptions) {
    return new Reading(unknowns, Moment.still(unknowns), transition.source(), active, assumptions)
        .guard(transition);
  }

  Claim guard(TransitionDef transition) {
    Expr after = transition.after();
    Expr when = transition.when();
    Set<String> sensed = moment.sensed;
    Claim waited = after == null ? Claim.of(true) : waited(after);
    Claim holds = when == null ? waited : waited.and(claim(when));
    if (after != null) {
      moment.sensed = sensed;
    }
    return holds;
  }

  /** A wait was worked out on entry, so only a constant one says anything about the present. */
  private Claim waited(Expr after) {
    Term wait = new Reading(unknowns, Moment.still(unknowns), owner, active, NONE).terms.of(after);
    if (wait.constant() == null) {
      return Unknown.unsure().isTrue();
    }
    long ticks = Ticks.length(wait.number(), unknowns.machine.tickRate(), 0);
    if (ticks > Unknowns.OLDEST) {
      return isSwitch(wait) ? Unknown.unsure().isTrue() : Claim.of(false);
    }
    return unknowns.age(owner).between(ticks, Unknowns.OLDEST);
  }

  /** Counts a part, and returns whether it is to be passed over. */
  boolean skips(Expr part) {
    if (++parts > MOST_PARTS || assumptions.doubts(part)) {
      moment.skipReadings();
      return true;
    }
    return false;
  }

  boolean isSwitch(Term constant) {
    return constant.tuned() && unknowns.params != Unknowns.Params.FIXED;
  }

  Claim claim(Expr expr) {
    if (skips(expr)) {
      return Unknown.unsure().isTrue();
    }
    Claim assumed = assumptions.meaning(expr);
    if (assumed != null) {
      return assumed;
    } else if (expr instanceof Expr.Literal literal) {
      return Claim.of(literal.value().isTrue());
    } else if (expr instanceof Expr.ParamRef param) {
      return unknowns.params == Unknowns.Params.FIXED
          ? Claim.of(param.value().isTrue())
          : unknowns.of(param.name(), param, Set.of()).isTrue();
    } else if (expr instanceof Expr.ConditionRef reference) {
      return claim(reference.condition().body());
    } else if (expr instanceof Expr.Not not) {
      return claim(not.operand()).not();
    } else if (expr instanceof Expr.Logic logic) {
      return logic(logic);
    } else if (expr instanceof Expr.In in) {
      return unknowns.active(in.state(), active);
    } else if (expr instanceof Expr.Tagged tagged) {
      return tagged(tagged);
    } else if (expr instanceof Expr.Chance chance) {
      return chance(chance);
    } else if (expr instanceof Expr.Compare compare) {
      return compare.left().type() == ValueType.BOOLEAN
          ? sameFlags(compare)
          : terms.compare(compare);
    }
    return terms.input(expr).ranges().between(1, 1);
  }

  private Claim logic(Expr.Logic logic) {
    List<Claim> claims = new ArrayList<>(List.of(claim(logic.operands().get(0))));
    Set<String> sensed = moment.sensed;
    for (int i = 1; i < logic.operands().size(); i++) {
      boolean last = parts > MOST_PARTS;
      claims.add(claim(logic.operands().get(i)));
      if (last) {
        // That claim is an unknown of its own, which stands for all the rest.
        break;
      }
    }
    // Only the first operand is sure to be evaluated.
    moment.sensed = sensed;
    return Claim.join(logic.all(), claims);
  }

  /** Each side appears twice in the result, so only a few such comparisons are written out. */
  private Claim sameFlags(Expr.Compare compare) {
    Claim left = claim(compare.left());
    Claim right = claim(compare.right());
    Claim same = left.and(right).or(left.not().and(right.not()));
    if (++comparedFlags > 4) {
      return Unknown.unsure().isTrue();
    }
    return compare.relation() == Relation.EQUAL ? same : same.not();
  }

  private Claim tagged(Expr.Tagged tagged) {
    List<StateDef> states = unknowns.tagged(tagged.tag());
    // A tag that no state has is a warning of its own.
    if (states.isEmpty() || states.size() > MOST_TAGGED) {
      return unknowns.of("#tagged " + active.id() + " " + tagged.tag(), tagged, Set.of()).isTrue();
    }
    List<Claim> claims = new ArrayList<>();
    for (StateDef state : states) {
      claims.add(unknowns.active(state, active));
    }
    parts += states.size();
    return Claim.join(false, claims);
  }

  private Claim chance(Expr.Chance chance) {
    Term odds = terms.of(chance.probability());
    if (odds.constant() == null || isSwitch(odds)) {
      return Unknown.unsure().isTrue();
    } else if (odds.number() > 0 && odds.number() < 1) {
      String draw = "#draw " + unknowns.version();
      return unknowns.of(draw, chance, Set.of(draw)).isTrue();
    }
    return Claim.of(odds.number() >= 1);
  }
}
