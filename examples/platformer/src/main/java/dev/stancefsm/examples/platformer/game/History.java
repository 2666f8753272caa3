package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Snapshot;
import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.ArrayList;
import java.util.List;

/** The last seconds of the world, tick by tick, for rewinding. */
final class History {
  static final int TICKS = 10 * World.TICK_RATE;

  /** A snapshot of each machine, and the game's own numbers. Made once and written over. */
  private record Moment(List<Snapshot> snapshots, Tape tape) {}

  private final World world;
  private final List<Moment> ring = new ArrayList<>();
  private int next;
  private int size;

  /** A snapshot belongs to one definition, so a hot reload needs a new history. */
  History(World world) {
    this.world = world;
    for (int i = 0; i < TICKS; i++) {
      List<Snapshot> snapshots = new ArrayList<>();
      world.machines.forEach(machine -> snapshots.add(machine.definition().newSnapshot()));
      ring.add(new Moment(snapshots, new Tape()));
    }
  }

  void remember() {
    Moment moment = ring.get(next);
    for (int i = 0; i < world.machines.size(); i++) {
      world.machines.get(i).saveTo(moment.snapshots().get(i));
    }
    world.transfer(moment.tape().saving());
    next = (next + 1) % TICKS;
    size = Math.min(size + 1, TICKS);
  }

  /** Goes back to the moment before the latest one. Returns false if there is none. */
  boolean stepBack() {
    if (size < 2) {
      return false;
    }
    size--;
    next = Math.floorMod(next - 1, TICKS);
    Moment moment = ring.get(Math.floorMod(next - 1, TICKS));
    for (int i = 0; i < world.machines.size(); i++) {
      world.machines.get(i).restore(moment.snapshots().get(i));
    }
    world.transfer(moment.tape().restoring());
    return true;
  }
}
