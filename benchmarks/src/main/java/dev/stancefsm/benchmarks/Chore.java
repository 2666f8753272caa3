package dev.stancefsm.benchmarks;

import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Work that a game does too seldom for it to get as warm as JMH would make it. */
public enum Chore {
  /** The last of some reloads that each change a number. */
  RELOAD_NUMBER,

  /** The last of some reloads that each add a state. */
  RELOAD_STATE,

  /** Some {@code withParams} copies, each with a machine. */
  COPIES,

  /** Loading the movement machine with some rows of variants, and starting the last. */
  VARIANTS,
  /** The same, and a machine of every row. */
  EVERY_VARIANT,
  /** Loading some uses of a template. */
  TEMPLATE_USES,

  /** Loading the same states, written out. */
  WRITTEN_OUT;

  private static final int RELOADED_MACHINES = 2_000;

  /** A game has been played for a while when it is first edited, so its start-up is over. */
  private static final int FRAMES_BEFORE_EDITS = 90;

  /** Takes a chore's name and its count, and prints the nanoseconds. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.out.println(valueOf(arguments[0]).time(Integer.parseInt(arguments[1])));
  }

  private long time(int count) throws IOException, InterruptedException {
    String movement = Machine.text("movement.yaml");
    return switch (this) {
      case RELOAD_NUMBER ->
          reload(count, n -> movement.replace("impulse: 14", "impulse: " + (14 + n)));
      case RELOAD_STATE -> reload(count, n -> movement + spareStates(n));
      case COPIES -> copy(count, movement);
      case VARIANTS, EVERY_VARIANT -> {
        loadVariants(1, movement);
        yield loadVariants(count, movement);
      }
      case TEMPLATE_USES, WRITTEN_OUT -> load(count);
    };
  }

  private static String spareStates(int count) {
    StringBuilder yaml = new StringBuilder();
    for (int i = 0; i < count; i++) {
      yaml.append("  Spare" + i + ": {transitions: {to: Idle, when: grounded}}\n");
    }
    return yaml.toString();
  }

  /** Times the one poll that moves the machines, which is all that the game's thread does. */
  private static long reload(int count, IntFunction<String> version)
      throws IOException, InterruptedException {
    Path file = Files.writeString(Files.createTempFile("reload", ".yaml"), version.apply(0));
    try (HotReload<Acrobat> live = HotReload.watch(file, Acrobat.registry())) {
      Crowd crowd = new Crowd(Machine.tuned(Machine.movers(live.definition())), RELOADED_MACHINES);
      List<StateMachine<Acrobat>> machines =
          Arrays.stream(crowd.entities)
              .map(entity -> live.track(((StanceMovement) entity).machine))
              .toList();
      for (int frame = 0; frame < FRAMES_BEFORE_EDITS; frame++) {
        Thread.sleep(16);
        crowd.tick();
      }
      long nanoseconds = 0;
      for (int edit = 1; edit <= count; edit++) {
        Files.writeString(file, version.apply(edit));
        Optional<HotReload.Result> result = Optional.empty();
        while (result.isEmpty()) {
          Thread.sleep(16);
          crowd.tick();
          long start = System.nanoTime();
          result = live.poll();
          nanoseconds = System.nanoTime() - start;
        }
        if (!result.get().applied()
            || !result.get().losses().isEmpty()
            || !machines.stream().allMatch(machine -> machine.definition() == live.definition())) {
          throw new IllegalStateException("not every machine was moved whole: " + result.get());
        }
      }
      return nanoseconds;
    } finally {
      Files.delete(file);
    }
  }

  private static long copy(int count, String movement) {
    Definition<Acrobat> base = Machine.load(Acrobat.registry(), Backend.AUTO, movement);
    List<StateMachine<Acrobat>> machines = new ArrayList<>();
    long start = System.nanoTime();
    while (machines.size() < count) {
      String gravity = Integer.toString(machines.size());
      machines.add(base.withParams(Map.of("gravity", gravity)).start(new SwitchMovement()));
    }
    return System.nanoTime() - start;
  }

  private long loadVariants(int count, String movement) {
    StringBuilder sheet = new StringBuilder("name,gravity,jump impulse,coyote threshold (ms)\n");
    for (int i = 1; i <= count; i++) {
      sheet.append("Row" + i + "," + i + ".5," + i % 30 + "," + i % 200 + "\n");
    }
    String yaml = movement + "variants: rows.csv\n";
    FileSource files =
        name ->
            new ByteArrayInputStream(
                (name.endsWith(".csv") ? sheet.toString() : yaml).getBytes(StandardCharsets.UTF_8));
    long start = System.nanoTime();
    Definition<Acrobat> base = Definition.load("movement.yaml", files, Acrobat.registry());
    for (int i = this == EVERY_VARIANT ? 1 : count; i <= count; i++) {
      base.variant("Row" + i).start(new SwitchMovement());
    }
    return System.nanoTime() - start;
  }

  /** A small file is loaded first, so that the time is not that of the JVM loading classes. */
  private long load(int count) {
    Registry<Acrobat> registry = Acrobat.registry();
    Machine.load(registry, Backend.AUTO, attacks(1));
    String yaml = attacks(count);
    long start = System.nanoTime();
    Machine.load(registry, Backend.AUTO, yaml);
    return System.nanoTime() - start;
  }

  /** Returns a ring of attacks, each with three states, two params and a timer. */
  private String attacks(int count) {
    String attack =
        "{params: {power: %d, then: %s}, timers: {rest: {lasts: 1s}}, enter: start(rest), states: {"
            + "Startup: {transitions: {to: Active, after: 3 ticks}}, "
            + "Active: {enter: impulse(power), transitions: {to: then, when: not rest}}}}";
    boolean templated = this == TEMPLATE_USES;
    StringBuilder yaml =
        new StringBuilder(
            templated ? "templates:\n  attack: " + attack.formatted(0, "Attack0") + "\n" : "");
    yaml.append("states:\n");
    for (int i = 0; i < count; i++) {
      String use = templated ? "{extends: attack, params: {power: %d, then: %s}}" : attack;
      yaml.append("  Attack" + i + ": " + use.formatted(i, "Attack" + (i + 1) % count) + "\n");
    }
    return yaml.toString();
  }
}
