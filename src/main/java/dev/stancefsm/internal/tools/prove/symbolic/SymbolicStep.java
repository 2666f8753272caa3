package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Step;
import dev.stancefsm.internal.tools.prove.search.Valuation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The start or a tick, which has been run symbolically. Ask it things, and then make a step of it.
 */
public final class SymbolicStep {
  public final boolean starting;
  public final List<SymbolicMachine> machines = new ArrayList<>();

  /** By each part of the state that two machines share, the second's value. */
  public final Map<Unknown, Cases> nextOfSecond = new LinkedHashMap<>();

  public final Map<Unknown, Cases> next = new LinkedHashMap<>();

  /** Where the queue has too little room in this step. */
  public final int full;

  private final Atoms atoms;
  private final SymbolicGame game;
  private final int allowed;

  SymbolicStep(SymbolicModel plays, boolean starting, @Nullable Set<String> only) {
    this.atoms = plays.atoms;
    this.starting = starting;
    Bdd bdd = atoms.bdd;
    game = new SymbolicGame(atoms, plays.assumed, plays::isOrdered, only);
    plays.subjects.forEach(
        subject ->
            machines.add(new SymbolicMachine(subject, game, starting, plays.subjects.size() > 1)));
    if (!starting) {
      game.beginSends(plays.overtaken());
    }
    int overflowing = Bdd.FALSE;
    for (SymbolicMachine machine : machines) {
      machine.run();
      Map<Unknown, Cases> own = new LinkedHashMap<>();
      overflowing = bdd.or(overflowing, machine.read(own));
      own.forEach((part, value) -> (next.containsKey(part) ? nextOfSecond : next).put(part, value));
    }
    full = overflowing;
    next.put(
        plays.overflow,
        Cases.ofBoolean(atoms, starting ? full : bdd.or(full, atoms.is(plays.overflow, 1))));
    int assumed = Bdd.TRUE;
    if (plays.mayOvertake != null) {
      next.put(plays.mayOvertake, Cases.of(atoms, starting ? 0 : 1));
      assumed = bdd.or(inOrder(), atoms.is(plays.mayOvertake, 1));
    }
    allowed = plays.assumed.always().stream().map(this::holds).reduce(assumed, bdd::and);
  }

  /** Returns where a condition holds of the first machine. */
  public int holds(@Nullable Expr condition) {
    return condition == null ? Bdd.FALSE : machines.get(0).holds(condition);
  }

  /** Returns where no send was made with a delay. */
  public int inOrder() {
    return game.inOrder();
  }

  /** Returns how this leaves the answers that stay as they are in another stage. */
  public Map<Unknown, Cases> answersHeldBy(SymbolicStep other) {
    Map<Unknown, Cases> held = new LinkedHashMap<>();
    other.game.held.forEach(
        (question, part) ->
            held.put(part, game.answer(question, machines.get(0).actions(), Bdd.TRUE)));
    return held;
  }

  /** Returns an input that is no part of the game's. */
  public Cases input(String name, Unknown.Domain domain, double defaultValue) {
    return Cases.ofUnknown(atoms, game.input(name, Unknown.Role.INPUT, domain, defaultValue, null));
  }

  /** Returns the step, with more state. */
  public Step step(Map<Unknown, Cases> more) {
    return game.step(next, allowed, machines.get(0).drawn(), !starting).with(more);
  }

  void addTo(ScriptBuilder script, Valuation played) {

    script.add(
        starting ? List.of() : game.before(played),
        game.answers(played),
        machines.get(0).actions(played));
  }
}
