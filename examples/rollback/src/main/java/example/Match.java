package example;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import java.nio.file.Path;
import java.util.List;

/** The simulation: two fighters, moved only by their inputs. It knows nothing of the network. */
final class Match {
  static final int LEFT = 1;
  static final int RIGHT = 2;
  static final int PUNCH = 4;

  /** All that a rollback puts back: the game's own state, and a snapshot of each machine. */
  final class Checkpoint {
    final double[] positions = new double[2];
    final Snapshot[] machines = {fighter.newSnapshot(), fighter.newSnapshot()};
  }

  private final double[] positions = {-1, 1};
  private final int[] inputs = new int[2];
  private final Definition<Integer> fighter;
  private final List<StateMachine<Integer>> machines;
  private final Trigger punch;
  private final Trigger struck;

  Match(long seed) {
    Registry<Integer> registry =
        Registry.<Integer>builder()
            .action("walk", List.of(Type.NUMBER), (side, args) -> walk(side, args.number(0)))
            .action("strike", List.of(Type.NUMBER), (side, args) -> strike(side, args.number(0)))
            .build();
    fighter = Definition.load(Path.of("fighter.yaml"), registry);
    punch = fighter.trigger("punch");
    struck = fighter.trigger("struck");
    machines = List.of(fighter.create(0).seed(seed), fighter.create(1).seed(seed + 1));
    machines.forEach(StateMachine::start);
  }

  void tick(int firstInput, int secondInput) {
    inputs[0] = firstInput;
    inputs[1] = secondInput;
    for (int side = 0; side < 2; side++) {
      if ((inputs[side] & PUNCH) != 0) {
        machines.get(side).send(punch);
      }
      machines.get(side).tick();
    }
  }

  private void walk(int side, double step) {
    double direction = (inputs[side] & RIGHT) != 0 ? 1 : (inputs[side] & LEFT) != 0 ? -1 : 0;
    positions[side] = Math.max(-2, Math.min(2, positions[side] + direction * step));
  }

  private void strike(int side, double reach) {
    if (Math.abs(positions[0] - positions[1]) <= reach) {
      machines.get(1 - side).send(struck);
    }
  }

  Checkpoint newCheckpoint() {
    return new Checkpoint();
  }

  void saveTo(Checkpoint checkpoint) {
    for (int side = 0; side < 2; side++) {
      checkpoint.positions[side] = positions[side];
      machines.get(side).saveTo(checkpoint.machines[side]);
    }
  }

  void restore(Checkpoint checkpoint) {
    for (int side = 0; side < 2; side++) {
      positions[side] = checkpoint.positions[side];
      machines.get(side).restore(checkpoint.machines[side]);
    }
  }

  long checksum() {
    long sum = 0;
    for (int side = 0; side < 2; side++) {
      sum =
          31 * (31 * sum + machines.get(side).checksum())
              + Double.doubleToLongBits(positions[side]);
    }
    return sum;
  }

  int health(int side) {
    return (int) machines.get(side).getNumber("health");
  }
}
