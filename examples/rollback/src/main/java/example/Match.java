package example;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The simulation: two fighters, moved only by their inputs. It knows nothing of the network. */
final class Match {
  static final int LEFT = 1;
  static final int RIGHT = 2;
  static final int DOWN = 4;
  static final int PUNCH = 8;
  static final int KICK = 16;

  /** The bits that are held. The others are presses. */
  static final int STICK = LEFT | RIGHT | DOWN;

  /** All that a rollback puts back: the game's own state, and a snapshot of each machine. */
  final class Checkpoint {
    final double[] positions = new double[2];
    final Snapshot[] machines = {fighter.newSnapshot(), fighter.newSnapshot()};
  }

  private final double[] positions = {-1, 1};
  private final double[] advances = new double[2];
  private final int[] inputs = new int[2];
  private final Definition<Integer> fighter;
  private final List<StateMachine<Integer>> machines;
  private final Trigger punch;
  private final Trigger kick;
  private final Trigger landed;
  private final Trigger hit;

  Match() {
    Registry<Integer> registry =
        Registry.<Integer>builder()
            .predicate("forward", side -> holds(side, side == 0 ? RIGHT : LEFT))
            .predicate("backward", side -> holds(side, side == 0 ? LEFT : RIGHT))
            .predicate("down", side -> holds(side, DOWN))
            .action(
                "walk", List.of(Type.NUMBER), (side, args) -> advance(side, args.number(0) / 60))
            .action(
                "push", List.of(Type.NUMBER), (side, args) -> advance(side, -args.number(0) / 10))
            .action(
                "strike",
                List.of(Type.NUMBER, Type.NUMBER, Type.NUMBER),
                (side, args) -> strike(side, args.number(0), args.number(1), args.number(2)))
            .build();
    fighter = Definition.load(Path.of("../../definitions/fighter.yaml"), registry);
    punch = fighter.trigger("punch");
    kick = fighter.trigger("kick");
    landed = fighter.trigger("landed");
    hit = fighter.trigger("hit");
    machines = List.of(fighter.start(0), fighter.start(1));
  }

  void tick(int firstInput, int secondInput) {
    inputs[0] = firstInput;
    inputs[1] = secondInput;
    for (int side = 0; side < 2; side++) {
      if (holds(side, PUNCH)) {
        machines.get(side).send(punch);
      }
      if (holds(side, KICK)) {
        machines.get(side).send(kick);
      }
    }
    // Ticked in turn, the second fighter would be hit a tick sooner than the first.
    StateMachine.tickTogether(machines);
    move();
  }

  private boolean holds(int side, int input) {
    return (inputs[side] & input) != 0;
  }

  /**
   * Asks to move a fighter towards the other. Until both have ticked, both stand where they did.
   */
  private void advance(int side, double distance) {
    advances[side] += distance;
  }

  /** Moves both fighters at once. If they would pass each other, they meet halfway. */
  private void move() {
    double left = inRing(positions[0] + advances[0]);
    double right = inRing(positions[1] - advances[1]);
    double middle = (left + right) / 2;
    positions[0] = Math.min(left, middle);
    positions[1] = Math.max(right, middle);
    Arrays.fill(advances, 0);
  }

  private static double inRing(double position) {
    return Math.max(-2, Math.min(2, position));
  }

  /** A hit that still waits when the tick ends is in the snapshot, fields and all. */
  private void strike(int side, double damage, double knockback, double reach) {
    if (positions[1] - positions[0] <= reach) {
      machines.get(side).send(landed);
      machines
          .get(1 - side)
          .prepare(hit)
          .with("damage", damage)
          .with("knockback", knockback)
          .send();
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
