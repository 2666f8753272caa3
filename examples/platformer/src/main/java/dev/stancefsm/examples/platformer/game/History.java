package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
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
  private final List<Definition<?>> definitions = new ArrayList<>();
  private final List<Moment> ring = new ArrayList<>();
  private int next;
  private int size;

  History(World world) {
    this.world = world;
    startAfresh();
  }

  /** Forgets all but the present. */
  void startAfresh() {
    definitions.clear();
    world.machines.forEach(machine -> definitions.add(machine.definition()));
    ring.clear();
    next = 0;
    size = 0;
    remember();
  }

  void remember() {
    if (isOutdated()) {
      startAfresh();
      return;
    }
    if (next == ring.size()) {
      ring.add(new Moment(definitions.stream().map(Definition::newSnapshot).toList(), new Tape()));
    }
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
    if (size < 2 || isOutdated()) {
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

  /** A snapshot belongs to one definition, which a hot reload or the debugger's slider replaces. */
  private boolean isOutdated() {
    for (int i = 0; i < definitions.size(); i++) {
      if (world.machines.get(i).definition() != definitions.get(i)) {
        return true;
      }
    }
    return false;
  }
}
