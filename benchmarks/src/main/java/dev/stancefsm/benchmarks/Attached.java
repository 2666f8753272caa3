package dev.stancefsm.benchmarks;

import dev.stancefsm.debugger.Debugger;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A crowd of movement machines that are all attached to the debugger, with no page open. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class Attached {
  private Debugger debugger;
  private Crowd crowd;

  @Setup
  public void attach(Ticks.Level level) {
    debugger = Debugger.start();
    crowd = level.crowd;
    for (int i = 0; i < crowd.entities.length; i++) {
      debugger.attach("entity-" + i, ((StanceMovement) crowd.entities[i]).machine);
    }
  }

  @Benchmark
  public void tickAttached() {
    if (debugger.shouldTick()) {
      crowd.tick();
    }
  }

  @TearDown
  public void close() {
    debugger.close();
  }
}
