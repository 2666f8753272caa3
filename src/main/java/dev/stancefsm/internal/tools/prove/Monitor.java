package dev.stancefsm.internal.tools.prove;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Operation;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicModel;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicStep;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns a rule about plays into one about states, by adding state that remembers what it needs. */
final class Monitor {
  /** Whether the last tick decided the rule; or, for one about reaching, whether its goal held. */
  final Unknown met;

  /** Whether the {@code unless} of a rule about reaching held. */
  final Unknown excused;

  private final Rule rule;
  private final Atoms atoms;
  private final Bdd bdd;

  /**
   * For {@code after}, how long its ban goes on; for {@code whenever}, how long the oldest has
   * waited.
   */
  private final Unknown ticks;

  Monitor(Rule rule, SymbolicModel plays) {
    this.rule = rule;
    this.atoms = plays.atoms;
    this.bdd = atoms.bdd;
    met = plays.flag("rule met");
    excused = plays.flag("rule excused");
    ticks =
        atoms.terms.unknown(
            "rule " + rule.kind() + rule.ticks(),
            Unknown.Role.CONTROL,
            Unknown.Domain.of(Range.of(0, (double) Ticks.FOREVER), true));
  }

  /** Returns its state after a stage. */
  Map<Unknown, Cases> after(SymbolicStep stage) {
    Map<Unknown, Cases> next = new LinkedHashMap<>();
    int condition = stage.holds(rule.condition());
    int then = stage.holds(rule.then());
    int unless = stage.holds(rule.unless());
    Cases zero = Cases.of(atoms, 0);
    Cases before = stage.starting ? zero : Cases.of(atoms, ticks);
    int now =
        switch (rule.kind()) {
          case NEVER, CAN_HAPPEN -> condition;
          case ALWAYS -> not(condition);
          case CAN_ALWAYS_REACH -> {
            next.put(excused, Cases.ofBoolean(atoms, unless));
            yield condition;
          }
          case AFTER -> {
            Cases left =
                before
                    .apply(Operation.LONG_SUBTRACT, Cases.of(atoms, 1), TRUE)
                    .apply(Operation.TIME_LEFT, zero, TRUE);
            next.put(
                ticks,
                left.replacedWhere(unless, zero)
                    .replacedWhere(condition, Cases.of(atoms, (double) rule.ticks())));
            yield bdd.and(bdd.and(then, not(unless)), atLeast(before, 1));
          }
          case WHENEVER -> {
            int waiting = bdd.and(bdd.or(condition, atLeast(before, 1)), not(bdd.or(then, unless)));
            next.put(
                ticks,
                zero.replacedWhere(
                    waiting, before.apply(Operation.LONG_ADD, Cases.of(atoms, 1), TRUE)));
            yield bdd.and(waiting, atLeast(before, rule.ticks()));
          }
        };
    next.put(met, Cases.ofBoolean(atoms, now));
    return next;
  }

  private int atLeast(Cases count, long least) {
    return not(atoms.below(count.guards().keySet().iterator().next(), (double) least));
  }
}
