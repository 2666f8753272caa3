package dev.stancefsm.benchmarks;

import dev.stancefsm.Definition;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import java.util.List;

/** The movement machine, or one that behaves like it, run by Stance. */
final class StanceMovement extends Acrobat {
  private final Trigger jump;
  final StateMachine<Acrobat> machine;

  StanceMovement(Definition<Acrobat> definition, Trigger jump) {
    this.jump = jump;
    this.machine = definition.start(this);
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (pressedJump()) {
      machine.send(jump);
    }
    machine.tick();
  }

  @Override
  String state() {
    List<State> active = machine.activeStates();
    return active.get(active.size() - 1).name();
  }
}
