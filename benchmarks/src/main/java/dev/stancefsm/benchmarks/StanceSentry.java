package dev.stancefsm.benchmarks;

import dev.stancefsm.Definition;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import java.util.List;

/** The sentry, run by Stance. */
final class StanceSentry extends Sentry {
  private final Trigger hit;
  final StateMachine<Sentry> machine;

  StanceSentry(Definition<Sentry> definition, Trigger hit) {
    this.hit = hit;
    this.machine = definition.start(this);
  }

  @Override
  void tickAll(Entity[] all, int frame) {
    for (int i = 0; i < all.length; i++) {
      ((StanceSentry) all[i]).tick(Tape.input(Tape.INPUTS, i, frame));
    }
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (wasHit()) {
      machine.send(hit);
    }
    machine.tick();
  }

  @Override
  String state() {
    List<State> active = machine.activeStates();
    return active.get(active.size() - 1).name();
  }
}
