package dev.stancefsm.benchmarks;

import dev.stancefsm.Definition;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import java.util.List;

/** The character controller, run by Stance. */
final class StanceController extends Hero {
  private final Trigger jump;
  private final Trigger slide;
  private final StateMachine<Hero> machine;

  StanceController(Definition<Hero> definition, Trigger jump, Trigger slide) {
    this.jump = jump;
    this.slide = slide;
    this.machine = definition.start(this);
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (has(Tape.JUMP)) {
      machine.send(jump);
    }
    if (has(Tape.SLIDE)) {
      machine.send(slide);
    }
    machine.tick();
  }

  @Override
  String state() {
    List<State> layersAndLeaves = machine.activeStates();
    return layersAndLeaves.get(1).name() + " " + layersAndLeaves.get(3).name();
  }
}
