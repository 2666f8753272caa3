package dev.stancefsm.released;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.replay.Recorder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The game that a release played to write its fixtures. Its inputs depend on the tick alone, so
 * play can go on from any save. The fixtures hold what it did: do not change that.
 */
final class Knight {
  static final int TICKS = 600;

  /** A save and a snapshot are stored after each multiple of this many ticks. */
  static final int STORED_EVERY = 37;

  static final Registry<Knight> REGISTRY =
      Registry.<Knight>builder()
          .sensor("probe", Knight::probe)
          .predicate("grounded", k -> k.grounded)
          .needs("probe")
          .describedAs("The feet touch something solid.")
          .predicate("near", List.of(Type.NUMBER), (k, args) -> k.roll(1, 1) * 4 < args.number(0))
          .number("stick", k -> Math.floor(k.roll(2, 5) * 16) / 8 - 1)
          .text("surface", k -> k.roll(3, 3) < 0.3 ? "mud" : "it's \"stone\"")
          .switcher(
              "pick",
              List.of(Type.NUMBER, Type.TEXT),
              (k, args) -> k.roll(4, 1) * args.text(1).length() < 4 ? "Slash" : "Kick")
          .action(
              "push",
              List.of(Type.NUMBER, Type.BOOLEAN),
              (k, args) ->
                  k.did.add("push " + Double.toHexString(args.number(0)) + " " + args.bool(1)))
          .action("say", List.of(Type.TEXT), (k, args) -> k.did.add("say " + args.text(0)))
          .action("rest", k -> k.did.add("rest"))
          .build();

  private final List<String> did = new ArrayList<>();
  private long now;
  private boolean grounded;

  private void probe() {
    grounded = roll(0, 6) < 0.85;
  }

  /** Returns a number from 0 to 1 for one input, which changes once in so many ticks. */
  private double roll(int input, int ticks) {
    return new SplittableRandom(now / ticks * 16 + input).nextDouble();
  }

  static Definition<Knight> load(Path folder) {
    return Definition.<Knight>loader(REGISTRY)
        .param("speed", 5)
        .load(folder.resolve("knight.yaml"));
  }

  static StateMachine<Knight> create(Definition<Knight> definition) {
    return definition.create(new Knight()).seed(2026);
  }

  /** Plays a tick and a frame, and returns a line that says all that came of them. */
  static String step(StateMachine<Knight> machine) {
    Knight game = machine.context();
    game.now = machine.tickCount();
    game.did.clear();
    machine.tick();
    machine.frame(0.25);
    // Sent after the tick, so that saves hold triggers that wait.
    List<String> triggers = List.of("jump", "attack", "hit", "pause");
    double[] odds = {0.05, 0.3, 0.03, 0.02};
    for (int i = 0; i < odds.length; i++) {
      if (game.roll(5 + i, 1) < odds[i]) {
        machine.send(triggers.get(i));
      }
    }
    if (machine.tickCount() % 50 == 0) {
      machine.set("armed", true);
    }
    if (machine.tickCount() == TICKS - 2) {
      machine.send("retire");
    }
    return String.join(
            " | ",
            machine.tickCount() + " " + Long.toHexString(machine.checksum()),
            String.join(" ", machine.activeStates().stream().map(State::name).toList()),
            String.join(", ", game.did))
        .strip();
  }

  static String snapshotBytes(StateMachine<?> machine) {
    Snapshot snapshot = machine.definition().newSnapshot();
    machine.saveTo(snapshot);
    ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
    snapshot.writeTo(bytes);
    return HexFormat.of().formatHex(bytes.array());
  }

  /**
   * Writes a release's fixtures, with that release's jar on the class path. Run it in a new folder
   * that holds the definition, and then {@code stance replay knight.rec --to-test}.
   */
  public static void main(String[] arguments) throws IOException {
    StateMachine<Knight> machine = create(load(Path.of("")));
    List<String> ticks = new ArrayList<>();
    Path saves = Files.createDirectory(Path.of("saves"));
    List<String> snapshots = new ArrayList<>();
    Recorder recorder = Recorder.toFile(machine, Path.of("knight.rec"));
    for (int tick = 0; tick < TICKS; tick++) {
      if (tick % STORED_EVERY == 0) {
        Files.writeString(saves.resolve(tick + ".json"), machine.save());
        snapshots.add(snapshotBytes(machine));
      }
      ticks.add(step(machine));
    }
    recorder.close();
    Files.write(Path.of("ticks.txt"), ticks);
    Files.write(Path.of("snapshots.hex"), snapshots);
    Files.writeString(Path.of("manifest.json"), REGISTRY.manifest());
  }
}
