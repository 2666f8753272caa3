package dev.stancefsm.benchmarks;

import dev.stancefsm.Definition;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.benchmarks.movement.Bindings;
import dev.stancefsm.benchmarks.movement.MovementMachine;
import java.util.List;

/**
 * {@link StanceMovement}, but with the registry and the send that {@code stance generate} wrote.
 */
final class BoundMovement extends Acrobat implements Bindings {
  private final StateMachine<Bindings> machine;

  BoundMovement(Definition<Bindings> definition) {
    this.machine = definition.start(this);
  }

  @Override
  public double verticalSpeed() {
    return verticalSpeed;
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (pressedJump()) {
      MovementMachine.sendJump(machine);
    }
    machine.tick();
  }

  @Override
  String state() {
    List<State> active = machine.activeStates();
    return active.get(active.size() - 1).name();
  }
}
