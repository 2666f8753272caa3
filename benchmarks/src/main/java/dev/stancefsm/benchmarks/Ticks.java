package dev.stancefsm.benchmarks;

import dev.stancefsm.Snapshot;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The JMH benchmarks. One operation visits every entity of a thread's crowd. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Ticks {
  /** The definitions, which all threads share. */
  @State(Scope.Benchmark)
  public static class Game {
    @Param("MOVEMENT")
    public Machine machine;

    @Param("BYTECODE")
    public Contender contender;

    Supplier<Entity> spawner;

    @Setup
    public void load() {
      spawner = machine.spawner(contender);
    }
  }

  /** One thread's entities. */
  @State(Scope.Thread)
  public static class Level {
    @Param("10000")
    public int entities;

    Crowd crowd;

    @Setup
    public void spawn(Game game) {
      crowd = new Crowd(game.spawner, entities);
      // Entities outlive many collections, so they are measured as old objects.
      System.gc();
    }
  }

  /** A snapshot for each entity. */
  @State(Scope.Thread)
  public static class History {
    Snapshot[] snapshots;

    @Setup
    public void allocate(Level level) {
      Entity[] entities = level.crowd.entities;
      snapshots = new Snapshot[entities.length];
      Arrays.setAll(
          snapshots, i -> ((StanceMovement) entities[i]).machine.definition().newSnapshot());
      System.gc();
    }
  }

  @Benchmark
  public void tick(Level level) {
    level.crowd.tick();
  }

  /** Gives each entity another value, by name. */
  @Benchmark
  public void setParam(Level level) {
    Entity[] entities = level.crowd.entities;
    for (int i = 0; i < entities.length; i++) {
      ((StanceMovement) entities[i]).machine.setParam("gravity", i);
    }
  }

  /** Saves the whole crowd and then restores it, as a rollback does. */
  @Benchmark
  public void rollBack(Level level, History history) {
    Entity[] entities = level.crowd.entities;
    for (int i = 0; i < entities.length; i++) {
      ((StanceMovement) entities[i]).machine.saveTo(history.snapshots[i]);
    }
    for (int i = 0; i < entities.length; i++) {
      ((StanceMovement) entities[i]).machine.restore(history.snapshots[i]);
    }
  }
}
