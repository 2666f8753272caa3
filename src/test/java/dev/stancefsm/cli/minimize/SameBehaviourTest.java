package dev.stancefsm.cli.minimize;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.tools.check.Checked;
import dev.stancefsm.internal.tools.check.FickleGame;
import dev.stancefsm.internal.tools.check.Tangles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Plays random machines beside what they are minimized to. */
class SameBehaviourTest {
  private static final int MACHINES = Integer.getInteger("stance.machines", 200);

  @Test
  void theResultAsksForTheSameActions() {
    int merged = 0;
    for (int seed = 0; seed < MACHINES; seed++) {
      Registry<FickleGame> registry = FickleGame.registry(seed % 3 == 0);
      String text = Tangles.machine(seed, true);
      Definition<FickleGame> original = FickleGame.load(text, registry);
      if (original != null) {
        Model machine = Checked.machine(text, FickleGame.catalog(registry));
        Minimized minimized = Minimized.of(machine);
        String fault = minimized.fault(machine, FickleGame.catalog(registry));
        if (fault != null) {
          assertTrue(
              fault.contains("other sensors") || fault.contains("would consume"), fault + text);
          continue;
        }
        String both = "seed " + seed + "\n" + text + minimized.notes() + "\n" + minimized.text();
        Definition<FickleGame> result =
            Objects.requireNonNull(FickleGame.load(minimized.text(), registry), both);
        assertEquals(minimized.states(), result.states().size(), both);
        compare(original, result, seed, both);
        Map<String, String> retuned = Map.of("limit", "2", "on", "false");
        if (FickleGame.load(text.replace("limit: 1, on: true", "limit: 2, on: false"), registry)
            != null) {
          compare(original.withParams(retuned), result.withParams(retuned), seed, both);
        }
        merged += minimized.notes().stream().anyMatch(note -> note.startsWith("merged")) ? 1 : 0;
      }
    }
    assertTrue(merged > MACHINES / 10, "too few machines had a merge: " + merged);
  }

  private static void compare(
      Definition<FickleGame> original, Definition<FickleGame> result, int seed, String both) {
    for (int run = 0; run < 3; run++) {
      assertEquals(trace(original, seed * 10L + run), trace(result, seed * 10L + run), both);
    }
  }

  private static List<Object> trace(Definition<FickleGame> definition, long seed) {
    return trace(definition.start(new FickleGame(seed), seed), 80);
  }

  private static List<Object> trace(StateMachine<FickleGame> machine, int ticks) {
    FickleGame game = machine.context();
    List<Object> trace = new ArrayList<>();
    for (int tick = 0; tick < ticks; tick++) {
      game.play(machine);
      trace.add(
          List.of(
              List.copyOf(game.notes),
              machine.getNumber("n"),
              machine.isTagged("t"),
              machine.isFinished()));
      game.notes.clear();
    }
    return trace;
  }

  @Test
  void aSaveOfTheOriginalPlaysOnInTheResult() {
    int merged = 0;
    Registry<FickleGame> registry = FickleGame.registry(false);
    for (int seed = 0; seed < MACHINES / 2; seed++) {
      String text = Tangles.machine(seed, true);
      Definition<FickleGame> original = FickleGame.load(text, registry);
      if (original == null) {
        continue;
      }
      String minimized = Minimized.of(Checked.machine(text, FickleGame.catalog(registry))).text();
      merged += minimized.contains("formerly") ? 1 : 0;
      Definition<FickleGame> result = Objects.requireNonNull(FickleGame.load(minimized, registry));
      StateMachine<FickleGame> played = original.start(new FickleGame(seed), seed);
      for (int tick = 0; tick < 12 && minimized.contains("formerly"); tick++) {
        played.context().play(played);
        assertEquals(
            resumed(original, played.save()),
            resumed(result, played.save()),
            "seed " + seed + "\n" + text + played.save() + minimized);
      }
    }
    assertTrue(merged > MACHINES / 20, "too few machines had a merge: " + merged);
  }

  private static List<Object> resumed(Definition<FickleGame> definition, String save) {
    StateMachine<FickleGame> machine = definition.create(new FickleGame(1));
    machine.load(save);
    return trace(machine, 15);
  }
}
