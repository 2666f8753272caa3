package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.Definition;
import dev.stancefsm.Explainer;
import dev.stancefsm.Explanation;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scenarios, recordings and explanations of a machine that is made of templates and files. */
class ReuseToolsTest {
  private static final Registry<Object> REGISTRY =
      Registry.builder()
          .action("hit", List.of(Type.NUMBER), (game, args) -> {})
          .predicate("far", game -> false)
          .build();

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void write() throws IOException {
    Files.createDirectory(folder.resolve("parts"));
    Files.writeString(
        folder.resolve("parts/attacks.yaml"),
        """
      templates:
        attack:
          params: {then: Idle, damage: 30, twice: damage * 2}
          vars: {mood: [calm, angry], uses: 0}
          timers: {rest: {start: mood == 'angry', lasts: 2 ticks}}
          values: {dealt: twice if mood == 'angry' else damage}
          enter: [uses += 1, hit(dealt)]
          transitions: {to: then, when: dealt > 0 if uses < 9 else far}
      """);
    file =
        Files.writeString(
            folder.resolve("m.yaml"),
            """
      extends: parts/attacks.yaml
      triggers: [kick, jab]
      states:
        Idle: {transitions: [{to: Kick, when: kick}, {to: Jab, when: jab}]}
        Fight:
          states: {Kick: {extends: attack}, Jab: {extends: attack}, Smash: {extends: attack}}
        Tired:
      """);
  }

  private Cli test(String scenarios) throws IOException {
    return Cli.run(
        "test",
        "--coverage",
        Files.writeString(
            folder.resolve("m.test.yaml"), "machine: m.yaml\nscenarios:\n" + scenarios));
  }

  @Test
  void scenariosNameAStatesOwnByAnyReference() throws IOException {
    Cli run =
        test(
            """
      - params: {Kick.damage: 4, Fight.Kick.then: Tired}
        steps:
          - {send: kick, vars: {Kick.mood: angry}, expect: {actions: hit(8), that: Kick.dealt == 8}}
          - {expect: {in: Tired, that: "Fight.Kick.mood == 'angry'"}}
      - steps:
          - {params: {Kick.damage: 6}, send: kick, expect: {actions: hit(Kick.twice / 2), that: Kick.damage == 6}}
          - {reset_params: Fight.Kick.damage, expect: {in: Idle}}
          - {send: kick, expect: {actions: hit(Kick.damage), that: Kick.uses == 2}}
      """);
    assertEquals("2 passed, 0 failed", run.lastLine(), run.out() + run.err());
    Expect.contains(
        run.out(),
        "4 of 6 states, 2 of 5 transitions",
        "never entered: Fight.Jab",
        "attacks.yaml:8:18: never taken: Fight.Jab -> ",
        "(in 2 of 3 uses: Fight.Jab, Fight.Smash)");
  }

  @Test
  void aWordThatIsNotListedIsAnError() throws IOException {
    Cli run = test("- steps: [{vars: {Kick.mood: angy}}]");
    Expect.contains(
        run.out() + run.err(), "'angy' is not one of the words of 'Fight.Kick.mood'", "'angry'");
  }

  @Test
  void byHandTakesAStatesOwnNames() {
    Expect.contains(
        Cli.typing(
                "Kick.damage = 7\nKick.mood = angry\nkick\nreset Kick.damage\n2\nkick\n\nkick\nstop\n\n",
                "run",
                file)
            .out(),
        "hit(14)",
        "reset Fight.Kick.damage",
        "hit(60)",
        "stop",
        "The machine has stopped");
  }

  @Test
  void aRecordingPlaysAndBecomesATestWithoutItsFiles() throws IOException {
    StateMachine<Object> machine = Definition.load(file, REGISTRY).create(new Object());
    Path recording = folder.resolve("bug.rec");
    Recorder recorder = Recorder.toFile(machine, recording);
    machine.tick();
    machine.set("Jab.mood", "angry");
    machine.setParam("Jab.damage", 11);
    machine.send("jab");
    machine.tick();
    machine.tick();
    recorder.close();
    assertEquals(
        "the same in all 3 ticks", Cli.run("replay", recording, "--against", file).lastLine());
    Files.delete(folder.resolve("parts/attacks.yaml"));
    Expect.contains(
        Cli.run("replay", recording, "--explain").out(),
        "Fight.Jab.mood = 'angry'",
        "Fight.Jab.damage = 11",
        "hit(22)",
        "3 ticks replayed as recorded");
    Expect.contains(Cli.run("replay", recording, "--to-test").err(), "holds a copy");
    assertEquals("1 passed, 0 failed", Cli.run("test", folder.resolve("bug.test.yaml")).lastLine());
  }

  @Test
  void onlyTheChosenSideIsExplained() {
    StateMachine<Object> machine = Definition.load(file, REGISTRY).start(new Object());
    try (Explainer explainer = Explainer.attach(machine)) {
      machine.send("kick");
      machine.tick();
      machine.tick();
      Explanation.Verdict taken = explainer.lastTick().verdicts().get(0);
      assertEquals("Fight.Kick.uses: 1; Fight.Kick.dealt: 30", taken.reason());
      assertEquals(
          List.of("true", "true", "not needed"),
          Objects.requireNonNull(taken.condition()).parts().stream()
              .map(Explanation.Part::value)
              .toList());
    }
  }
}
