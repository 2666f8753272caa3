package dev.stancefsm.benchmarks;

import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.Registry;
import dev.stancefsm.Trigger;
import dev.stancefsm.benchmarks.movement.Bindings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** What the entities run. */
public enum Machine {
  MOVEMENT,
  /** The movement machine, with its states grouped three levels deep. */
  NESTED,

  /** The movement machine, built from templates. */
  TEMPLATED,

  /** The movement machine, through generated bindings. */
  BOUND,

  /** The movement machine, with each entity's own values of its params. */
  TUNED,
  /** The movement machine's 7 states, spread among 4,993 that never become active. */
  PADDED,
  /** Eight separate movement machines, dealt to the entities at random. */
  EIGHT,
  CONTROLLER,
  SENTRY,
  FIGHTER;

  private static final int PADDED_STATES = 5_000;

  /** Returns what makes this machine's entities for a contender. */
  Supplier<Entity> spawner(Contender contender) {
    if (this == EIGHT) {
      List<Supplier<Entity>> kinds = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        kinds.add(contender == Contender.SWITCH ? copyOfSwitch() : MOVEMENT.spawner(contender));
      }
      Random dealer = new Random(2);
      return () -> kinds.get(dealer.nextInt(kinds.size())).get();
    }
    return switch (contender) {
      case SWITCH ->
          switch (this) {
            case CONTROLLER -> SwitchController::new;
            case SENTRY -> SwitchSentry::new;
            case FIGHTER -> SwitchFighter::new;
            default -> SwitchMovement::new;
          };
      case GDX_AI -> GdxMovement::new;
      case STATELESS4J -> StatelessMovement::new;
      case BYTECODE, INTERPRETER -> stance(Backend.valueOf(contender.name()));
    };
  }

  List<Contender> contenders() {
    return this == MOVEMENT
        ? List.of(Contender.values())
        : List.of(Contender.SWITCH, Contender.BYTECODE, Contender.INTERPRETER);
  }

  private Supplier<Entity> stance(Backend backend) {
    if (this == BOUND) {
      Definition<Bindings> definition = load(Bindings.REGISTRY, backend, text("movement.yaml"));
      return () -> new BoundMovement(definition);
    }
    if (this == SENTRY) {
      Definition<Sentry> definition = load(Sentry.registry(), backend, text("sentry.yaml"));
      Trigger hit = definition.trigger("hit");
      return () -> new StanceSentry(definition, hit);
    }
    if (this == FIGHTER) {
      Definition<Fighter> definition = load(Fighter.registry(), backend, text("fighter.yaml"));
      StanceFighter.Triggers triggers = new StanceFighter.Triggers(definition);
      return () -> new StanceFighter(definition, triggers);
    }
    if (this == CONTROLLER) {
      Definition<Hero> definition =
          load(Hero.registry(), backend, text("character-controller.yaml"));
      Trigger jump = definition.trigger("jump");
      Trigger slide = definition.trigger("slide");
      return () -> new StanceController(definition, jump, slide);
    }
    String yaml =
        text(
            this == NESTED
                ? "nested.yaml"
                : this == TEMPLATED ? "templated.yaml" : "movement.yaml");
    Supplier<Entity> movers =
        movers(
            load(
                Acrobat.registry(),
                backend,
                this == PADDED ? "extends: padding\ninitial: Idle\n" + yaml : yaml));
    return this == TUNED ? tuned(movers) : movers;
  }

  static Supplier<Entity> movers(Definition<Acrobat> definition) {
    Trigger jump = definition.trigger("jump");
    return () -> new StanceMovement(definition, jump);
  }

  /** Each entity's times differ by less than a tick, so that it still does the switch's work. */
  static Supplier<Entity> tuned(Supplier<Entity> movers) {
    Random tuner = new Random(3);
    return () -> {
      StanceMovement mover = (StanceMovement) movers.get();
      mover.machine.setParam("coyote_threshold", 0.1 - tuner.nextDouble() / 200);
      mover.machine.setParam("buffer_window", 0.15 - tuner.nextDouble() / 200);
      return mover;
    };
  }

  static <C> Definition<C> load(Registry<C> registry, Backend backend, String yaml) {
    FileSource files =
        name ->
            new ByteArrayInputStream(
                (name.equals("padding") ? padding() : name.endsWith(".csv") ? text(name) : yaml)
                    .getBytes(StandardCharsets.UTF_8));
    return Definition.<C>loader(registry).backend(backend).load("machine.yaml", files);
  }

  /** A base file that fixes the order of the states, and gives the idle ones work to do. */
  private static String padding() {
    List<String> real =
        List.of("Idle", "Run", "Slide", "BulletJump", "AimGlide", "WallRun", "Fall");
    int gap = PADDED_STATES / real.size() + 1;
    StringBuilder yaml = new StringBuilder("states:\n");
    for (int i = 0; i < PADDED_STATES; i++) {
      yaml.append(
          i % gap == 0
              ? "  " + real.get(i / gap) + ": {}\n"
              : "  Unused"
                  + i
                  + ": {tick: apply_gravity(1), transitions: {to: Idle, when: grounded}}\n");
    }
    return yaml.toString();
  }

  /** Defines the switch's class again, as if someone had written another kind of character. */
  private static Supplier<Entity> copyOfSwitch() {
    try {
      Constructor<? extends Entity> constructor =
          MethodHandles.lookup()
              .defineHiddenClass(bytes("SwitchMovement.class"), true)
              .lookupClass()
              .asSubclass(Entity.class)
              .getDeclaredConstructor();
      return () -> {
        try {
          return constructor.newInstance();
        } catch (ReflectiveOperationException refused) {
          throw new IllegalStateException(refused);
        }
      };
    } catch (ReflectiveOperationException refused) {
      throw new IllegalStateException(refused);
    }
  }

  static String text(String file) {
    return new String(bytes("/" + file), StandardCharsets.UTF_8);
  }

  private static byte[] bytes(String resource) {
    try (InputStream in = Machine.class.getResourceAsStream(resource)) {
      return in.readAllBytes();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
