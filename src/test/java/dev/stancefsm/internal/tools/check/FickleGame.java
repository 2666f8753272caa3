package dev.stancefsm.internal.tools.check;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.problem.Code;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A game that changes all its answers as often as it may: at each action, sensor run and tick. */
public final class FickleGame {
  private static final double[] NUMBERS = {-1, 0, 0.5, 1, 1.5, 2, 3, Double.NaN};

  /** The argument of each action, in order. */
  public final List<Double> notes = new ArrayList<>();

  private long mood;

  public FickleGame(long seed) {
    mood = seed;
  }

  public static Registry<FickleGame> registry(boolean sensors) {
    Registry.Builder<FickleGame> names = Registry.builder();
    names.sensor("probe", FickleGame::change).sensor("ray", FickleGame::change);
    names.predicate("a", game -> game.roll("a", 2) == 0);
    names.predicate("b", game -> game.roll("b", 2) == 0).needs(only(sensors, "probe"));
    names.number("x", game -> NUMBERS[game.roll("x", NUMBERS.length)]);
    names.number("y", game -> NUMBERS[game.roll("y", NUMBERS.length)]).needs(only(sensors, "ray"));
    names.text("ground", game -> List.of("ice", "mud", "grass").get(game.roll("ground", 3)));
    names.switcher(
        "pick", List.of(Type.TEXT, Type.TEXT), (game, args) -> args.text(game.roll("pick", 2)));
    names.action(
        "note",
        List.of(Type.NUMBER),
        (game, args) -> {
          game.notes.add(args.number(0));
          game.change();
        });
    return names.build();
  }

  private static String[] only(boolean wanted, String sensor) {
    return wanted ? new String[] {sensor} : new String[0];
  }

  /** Returns null for a ring of instant states, the one error that a random machine can have. */
  public static @Nullable Definition<FickleGame> load(String text, Registry<FickleGame> registry) {
    try {
      return Definition.load(
          "test.yaml",
          name -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
          registry);
    } catch (DefinitionException refused) {
      if (refused.problems().stream()
          .anyMatch(each -> each.isError() && each.code() != Code.INSTANT_RING)) {
        throw new AssertionError(text, refused);
      }
      return null;
    }
  }

  /** Returns what a registry offers, as the command line would learn it. */
  public static Catalog catalog(Registry<FickleGame> registry) {
    byte[] manifest = registry.manifest().getBytes(StandardCharsets.UTF_8);
    return Objects.requireNonNull(
        ManifestReader.read(
            "game.json", name -> new ByteArrayInputStream(manifest), new Problems()));
  }

  /** Plays one tick and one frame. */
  public void play(StateMachine<FickleGame> machine) {
    change();
    // A delivery that sends twice would fill the queue.
    if (machine.tickCount() % 3 == 0) {
      machine.cancel("hit");
    }
    for (String trigger : List.of("go", "hit")) {
      if (roll(trigger, 3) == 0) {
        machine.send(trigger);
      }
    }
    if (roll("again", 4) == 0) {
      machine
          .prepare("hit")
          .with("force", roll("force", 3))
          .with("kind", roll("kind", 2) == 0 ? "fire" : "blunt")
          .send();
    }
    if (roll("write", 8) == 0) {
      machine.set("n", NUMBERS[roll("n", NUMBERS.length)]);
    }
    machine.tick();
    machine.frame(0.1);
  }

  private void change() {
    mood = SplitMix.fold(mood, 1);
  }

  private int roll(String name, int sides) {
    return Math.floorMod(SplitMix.fold(mood, name), sides);
  }
}
