package dev.stancefsm.cli.diff;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.tools.prove.Effort;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.OutOfEffort;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Step;
import dev.stancefsm.internal.tools.prove.search.Trace;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import dev.stancefsm.internal.tools.prove.search.Valuation;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicMachine;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicModel;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicStep;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Searches for a play in which two machines act differently. It first takes all their state to be
 * equal, so that what is written alike cancels out, and parts only what a play shows to differ.
 */
public final class Equivalence {
  private final Counterparts pair;
  private final SymbolicModel plays;
  private final Atoms atoms;
  private final Bdd bdd;
  private final Unknown differs;
  private final Unknown differsAfterwards;
  private final Unknown drifted;
  private final Cases seconds;
  private final Cases lag;

  private Equivalence(Counterparts pair, SymbolicModel plays) {
    this.pair = pair;
    this.plays = plays;
    this.atoms = plays.atoms;
    this.bdd = atoms.bdd;
    differs = plays.flag("differs");
    differsAfterwards = plays.flag("differs in a frame or a stop");
    drifted = plays.flag("drifted");
    seconds = frameInput(plays.tick, "seconds");
    lag = frameInput(plays.tick, "lag");
  }

  private static Cases frameInput(SymbolicStep stage, String name) {
    return stage.input("frame " + name, Unknown.Domain.of(Range.of(0, 1), false), 0);
  }

  /** Returns a shortest play in which two machines act differently, or null if there is none. */
  public static @Nullable SideBySide difference(Model old, Model edited, Effort effort)
      throws Undecided {
    if (old.origin().hasTextOf(edited.origin())) {
      return null;
    }
    Counterparts pair = new Counterparts(old, edited);
    Set<String> apart = new HashSet<>();
    long steps = 2 * effort.steps();
    int depth = 0;
    try {
      for (int capacity = SymbolicModel.MIN_CAPACITY; capacity <= SymbolicModel.MAX_CAPACITY; ) {
        Atoms atoms = effort.atoms();
        atoms.bdd.allow(steps);
        Equivalence search =
            new Equivalence(
                pair,
                new SymbolicModel(
                    atoms, List.of(pair.old, pair.edited), pair.assumptions(), capacity, apart));
        Trace trace = search.run();
        if (trace == null) {
          return null;
        }
        Valuation last = trace.last();
        depth = Math.max(depth, trace.lastTick());
        boolean lied = last.leaves(search.drifted) || last.leaves(search.plays.overflow);
        if (last.leaves(search.differs) || !lied) {
          return SideBySide.of(
              pair, search.plays.script(trace), last.of(search.seconds), 1 - last.of(search.lag));
        }
        capacity *= last.leaves(search.plays.overflow) ? 2 : 1;
        SymbolicStep stage = trace.lastTick() == 0 ? search.plays.start : search.plays.tick;
        stage.nextOfSecond.forEach(
            (part, value) -> {
              if (Double.compare(
                      last.of(value) + 0.0,
                      last.of(Objects.requireNonNull(stage.next.get(part))) + 0.0)
                  != 0) {
                apart.add(part.name);
              }
            });
        steps = atoms.bdd.stepsLeft();
      }
    } catch (OutOfEffort stopped) {
      throw new Undecided(Undecided.Cause.EFFORT, depth, List.of());
    }
    throw new Undecided(Undecided.Cause.QUEUE, depth, List.of());
  }

  /** A difference in a frame or a stop is looked for only if there is none in a tick. */
  private @Nullable Trace run() throws Undecided {
    Step tick = step(plays.tick);
    Step start = step(plays.start);
    int inATick = bdd.or(bdd.or(atoms.is(differs, 1), atoms.is(drifted, 1)), plays.overflowed());
    Trace trace = plays.reach(start, tick, inATick, true);
    return trace != null ? trace : plays.reach(start, tick, atoms.is(differsAfterwards, 1), true);
  }

  private Step step(SymbolicStep stage) {
    SymbolicMachine old = stage.machines.get(0);
    SymbolicMachine edited = stage.machines.get(1);
    int seen = bdd.or(unequal(old.drawn(), edited.drawn(), Bdd.TRUE), actionsDiffer(old, edited));
    for (Counterparts.Fact fact : pair.facts) {
      int ofNew = edited.holds(fact.ofNew());
      seen = bdd.or(seen, bdd.choose(old.holds(fact.ofOld()), not(ofNew), ofNew));
    }
    for (Map.Entry<VarDef, VarDef> twins : pair.vars.entrySet()) {
      boolean retyped = twins.getKey().initial().type() != twins.getValue().initial().type();
      seen =
          bdd.or(
              seen,
              retyped
                  ? Bdd.TRUE
                  : unequal(
                      old.variable(twins.getKey()), edited.variable(twins.getValue()), Bdd.TRUE));
    }
    int hidden = FALSE;
    for (Map.Entry<Unknown, Cases> second : stage.nextOfSecond.entrySet()) {
      hidden =
          bdd.or(
              hidden,
              unequal(
                  Objects.requireNonNull(stage.next.get(second.getKey())),
                  second.getValue(),
                  not(seen)));
    }
    stage.machines.forEach(
        machine -> machine.frameAndStop(frameInput(stage, "seconds"), frameInput(stage, "lag")));
    Map<Unknown, Cases> flags = new LinkedHashMap<>();
    flags.put(differs, Cases.ofBoolean(atoms, seen));
    flags.put(drifted, Cases.ofBoolean(atoms, hidden));
    flags.put(differsAfterwards, Cases.ofBoolean(atoms, actionsDiffer(old, edited)));
    return stage.step(flags);
  }

  private int unequal(Cases one, Cases other, int where) {
    return one.equals(other)
        ? FALSE
        : one.test(
            other,
            where,
            (a, b) ->
                a == b
                    ? FALSE
                    : bdd.and(
                        atoms.compare(Relation.UNEQUAL, a, b),
                        not(bdd.and(atoms.isNan(a), atoms.isNan(b)))));
  }

  private int actionsDiffer(SymbolicMachine old, SymbolicMachine edited) {
    int differ = unequal(old.actions(), edited.actions(), Bdd.TRUE);
    Map<List<Object>, Cases> before = old.callsByPlace();
    Map<List<Object>, Cases> after = edited.callsByPlace();
    for (Map.Entry<List<Object>, Cases> part : before.entrySet()) {
      differ =
          bdd.or(
              differ,
              unequal(
                  part.getValue(), after.getOrDefault(part.getKey(), Cases.none(atoms)), Bdd.TRUE));
    }
    return differ;
  }
}
