package dev.stancefsm.replay;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.SplitMix;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints what recording costs, for the table in the manual. Run it from the repository's root. */
public final class RecorderCost {
  private static final String FILE = "definitions/character-controller.yaml";
  private static final int MINUTE = 3600;
  private static final int TICKS = 100 * MINUTE;
  private static final int ROUNDS = 9;

  private RecorderCost() {}

  /** Each predicate changes about twice a second, and each number in every tick. */
  private static Registry<long[]> registry(Model machine) {
    Registry.Builder<long[]> builder = Registry.builder();
    for (Signature name : machine.gameNames()) {
      List<Type> types = name.parameters().stream().map(type -> Type.valueOf(type.name())).toList();
      long salt = name.name().hashCode();
      switch (name.kind()) {
        case PREDICATE ->
            builder.predicate(
                name.name(), types, (tick, args) -> SplitMix.fold(salt, (tick[0] + salt) / 15) < 0);
        case NUMBER ->
            builder.number(name.name(), types, (tick, args) -> ((tick[0] + salt) % 97) * 0.13f - 6);
        case TEXT -> builder.text(name.name(), types, (tick, args) -> "grass");
        case ACTION -> builder.action(name.name(), types, (tick, args) -> {});
        default -> throw new IllegalStateException(name.usage());
      }
    }
    return builder.build();
  }

  /** Measures with no recorder, with one that keeps 30 seconds, and with one that writes a file. */
  public static void main(String[] arguments) throws IOException {
    Model read =
        Objects.requireNonNull(Compiler.compile(FILE, Disk.DEFAULT, Map.of(), null).model());
    Definition<long[]> definition = Definition.load(Path.of(FILE), registry(read));
    measure("no recorder", definition.start(new long[1]), read);
    StateMachine<long[]> machine = definition.start(new long[1]);
    Recorder ring = Recorder.keepingLast(machine, 30);
    measure("keepingLast", machine, read);
    ring.close();
    Path file = Files.createTempFile("cost", ".rec");
    Recorder stream = Recorder.toFile(machine, file);
    measure("toFile", machine, read);
    stream.close();
    System.out.println(Files.size(file) / (ROUNDS * TICKS / MINUTE) + " bytes a minute");
    Files.delete(file);
  }

  private static void measure(String name, StateMachine<long[]> machine, Model read) {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] nanoseconds = new long[ROUNDS];
    long garbage = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long bytes = thread.getCurrentThreadAllocatedBytes();
      long time = thread.getCurrentThreadCpuTime();
      for (int i = 0; i < TICKS; i++) {
        if (++machine.context()[0] % 40 == 0) {
          machine.send(read.triggers().get(i / 40 % read.triggers().size()).name());
        }
        machine.tick();
      }
      nanoseconds[round] = thread.getCurrentThreadCpuTime() - time;
      garbage = thread.getCurrentThreadAllocatedBytes() - bytes;
    }
    Arrays.sort(nanoseconds);
    System.out.println(
        name
            + ": "
            + nanoseconds[ROUNDS / 2] / TICKS
            + " ns a tick, "
            + garbage
            + " bytes of garbage in "
            + TICKS
            + " ticks");
  }
}
