package dev.stancefsm.released;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.replay.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * The game that wrote the fixtures of formats 2 and 3. Its inputs depend on the tick alone, so play
 * can go on from any save. The fixtures hold what it did: do not change that.
 */
final class Duelist {
  static final int TICKS = 240;

  /** A save and a snapshot are stored after each of these ticks. */
  static final List<Integer> STORED = List.of(5, 34, 53, 55, 60, 66, 126, 150, 175, 202, 215);

  private static final List<String> TIMERS =
      List.of(
          "hit_stop",
          "shield",
          "wakeful",
          "Play.cooldown",
          "Play.buffer",
          "Play.twice",
          "Play.Alive.guard",
          "Play.Alive.dash");

  private static final Registry<Duelist> REGISTRY =
      Registry.<Duelist>builder()
          .predicate("asleep", d -> d.now % 70 >= 62)
          .predicate("held", d -> new SplittableRandom(d.now / 5).nextBoolean())
          .action("say", List.of(Type.TEXT), (d, args) -> d.said.add(args.text(0)))
          .build();

  private final List<String> said = new ArrayList<>();
  private long now;

  static Definition<Duelist> load(Path file) {
    return Definition.load(file, REGISTRY);
  }

  /** Plays a tick, and returns what the machine said in it. */
  static List<String> step(StateMachine<Duelist> machine) {
    Duelist game = machine.context();
    game.now = machine.tickCount();
    game.said.clear();
    machine.tick();
    // Sent after the tick, so that saves hold sends that wait.
    SplittableRandom dice = new SplittableRandom(game.now + 600);
    List<String> triggers =
        List.of("menu", "attack", "tap", "stun", "freeze", "recover", "spring", "revive");
    double[] odds = {0.025, 0.15, 0.2, 0.02, 0.02, 0.15, 0.08, 0.05};
    for (int i = 0; i < odds.length; i++) {
      if (dice.nextDouble() < odds[i]) {
        machine.send(triggers.get(i));
      }
    }
    if (game.now % 45 == 30 || game.now % 90 == 32 || game.now % 90 == 83) {
      machine.prepare("hit").with("damage", 5).send();
    }
    if (game.now % 35 == 23) {
      machine.prepare("bell").after(0.2).send();
    }
    if (game.now == 100) {
      machine.setParam("power", 3);
      machine.setParam("windup", 4 / 60.0);
    }
    return List.copyOf(game.said);
  }

  /** Returns a line with all that a game can read of the machine. */
  static String report(StateMachine<Duelist> machine) {
    return String.join(
        " | ",
        machine.tickCount()
            + " "
            + machine.getNumber("health")
            + " "
            + machine.numberParam("power"),
        machine.activeStates().stream()
            .map(state -> state.name() + " " + machine.ticksIn(state))
            .collect(Collectors.joining(", ")),
        TIMERS.stream()
            .map(timer -> timer + " " + machine.ticksLeft(timer))
            .collect(Collectors.joining(", ")));
  }

  /**
   * Writes the fixtures. Run it in their folder, with the release's jar on the class path, and a
   * variant's name if they are to be of one.
   */
  public static void main(String[] arguments) throws IOException {
    Definition<Duelist> duelist = load(Path.of("duelist.yaml")).variant(String.join("", arguments));
    StateMachine<Duelist> machine = duelist.create(new Duelist()).seed(7);
    Path saves = Files.createDirectories(Path.of("saves"));
    List<String> snapshots = new ArrayList<>();
    List<String> reports = new ArrayList<>();
    Recorder recorder = Recorder.toFile(machine, Path.of("duelist.rec"));
    for (int tick = 1; tick <= TICKS; tick++) {
      step(machine);
      if (STORED.contains(tick)) {
        Files.writeString(saves.resolve(tick + ".json"), machine.save());
        snapshots.add(Knight.snapshotBytes(machine));
        reports.add(report(machine));
      }
    }
    recorder.close();
    Files.write(Path.of("snapshots.hex"), snapshots);
    Files.write(Path.of("reports.txt"), reports);

    if (Files.exists(Path.of("loop.yaml"))) {
      recordLoop();
    }
  }

  private static void recordLoop() throws IOException {
    StateMachine<Duelist> loop = load(Path.of("loop.yaml")).create(new Duelist());
    Recorder recent = Recorder.keepingLast(loop, 10);
    for (String trigger :
        "stun freeze stun recover recover spring spring spring stun stun stun - - spring"
            .split(" ", -1)) {
      if (!trigger.equals("-")) {
        loop.send(trigger);
      }
      loop.tick();
    }
    recent.writeTo(Path.of("loop.rec"));
  }
}
