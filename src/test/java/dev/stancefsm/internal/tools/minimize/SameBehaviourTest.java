package dev.stancefsm.internal.tools.minimize;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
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
      Registry<FickleGame> registry = FickleGame.registry(seed % 4 == 0);
      String text = Tangles.machine(seed, true);
      Definition<FickleGame> original = FickleGame.load(text, registry);
      if (original != null) {
        Minimized minimized = Minimized.of(Checked.machine(text, FickleGame.catalog(registry)));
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
    FickleGame game = new FickleGame(seed);
    StateMachine<FickleGame> machine = definition.create(game).seed(seed);
    machine.start();
    List<Object> trace = new ArrayList<>();
    for (int tick = 0; tick < 80; tick++) {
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
}
