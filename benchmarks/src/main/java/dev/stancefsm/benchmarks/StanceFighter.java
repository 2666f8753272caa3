package dev.stancefsm.benchmarks;

import dev.stancefsm.Definition;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import java.util.List;

/** The fighter, run by Stance. */
final class StanceFighter extends Fighter {
  /** Looked up once, for all fighters. */
  record Triggers(Trigger punch, Trigger kick, Trigger landed, Trigger hit) {
    Triggers(Definition<Fighter> fighter) {
      this(
          fighter.trigger("punch"),
          fighter.trigger("kick"),
          fighter.trigger("landed"),
          fighter.trigger("hit"));
    }
  }

  private final Triggers triggers;
  private final StateMachine<Fighter> machine;

  StanceFighter(Definition<Fighter> definition, Triggers triggers) {
    this.triggers = triggers;
    this.machine = definition.start(this);
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (has(Bout.NEW_ROUND)) {
      machine.reset();
    }
    if (has(Bout.PUNCH)) {
      machine.send(triggers.punch());
    }
    if (has(Bout.KICK)) {
      machine.send(triggers.kick());
    }
    if (takeTouch()) {
      machine.send(triggers.landed());
    }
    for (int hits = Bout.hits(input); hits > 0; hits--) {
      machine
          .prepare(triggers.hit())
          .with("damage", Bout.damage(input))
          .with("knockback", Bout.knockback(input))
          .send();
    }
    machine.tick();
  }

  @Override
  double health() {
    return machine.getNumber("health");
  }

  @Override
  String state() {
    List<State> active = machine.activeStates();
    return active
        .get(active.size() - 1)
        .path()
        .replaceAll("Fighting\\.|Moves\\.", "")
        .replace('.', ' ');
  }
}
