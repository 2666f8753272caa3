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
import java.util.Map;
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

  private Path recordAKick(Map<String, String> params, String state) throws IOException {
    Files.writeString(file, Files.readString(file).replace("Kick", state));
    Path recording = folder.resolve("bug.rec");
    StateMachine<Object> machine =
        Definition.load(file, REGISTRY).withParams(params).create(new Object());
    Recorder recorder = Recorder.toFile(machine, recording);
    machine.start();
    machine.send("kick");
    machine.tick();
    recorder.close();
    return recording;
  }

  @Test
  void theVarsOfAStateWithASpaceInItsNameDoNotSpoilATest() throws IOException {
    Cli made = Cli.run("replay", recordAKick(Map.of(), "High Kick"), "--to-test", "-");
    assertEquals(0, made.status(), made.err());
    Expect.contains(made.out(), "in: High Kick", "Fight.Jab.uses == 0");
    Expect.contains(
        Cli.typing(
                "High Kick.damage = 7\nset High Kick.mood = angry\nkick\nreset High Kick.damage\n2\nkick\n",
                "run",
                file)
            .out(),
        "hit(14)",
        "hit(60)");
  }

  @Test
  void anOverrideFollowsAnEditOrIsLeftOutWithANote() throws IOException {
    Path recording = recordAKick(Map.of("Kick.damage", "7", "Smash.damage", "9"), "Kick");
    Files.writeString(
        file,
        Files.readString(file)
            .replace("Kick", "Boot")
            .replace("Boot: {", "Boot: {formerly: Kick, ")
            .replace(", Smash: {extends: attack}", ""));
    Cli compared = Cli.run("replay", recording, "--against", file);
    assertEquals("the same in all 1 tick", compared.lastLine(), compared.err());
    assertEquals(
        "note: the game overrode the param 'Smash.damage', which the edit lacks\n", compared.err());
  }

  @Test
  void aConditionThatFailsShowsTheValueOfEachName() throws IOException {
    Files.writeString(
        file,
        """
        params: {most: 4}
        triggers: [hit: {damage: 0, kind: [blunt, fire]}]
        timers: {rest: {start: hit, lasts: 9 ticks}}
        values: {twice: most * 2}
        states: {A: {transitions: {to: B, when: far.time >= 1 tick}}, B: }
        """);
    Cli run =
        test(
            """
        - steps:
            - {set: {far: true}, send: "hit(3, 'fire')", ticks: 4}
            - ticks: 0
              expect:
                that: hit.kind == 'fire' and hit.damage + twice + rest.left + far.time + in(B).time + in(A).time < 0
        """);
    Expect.contains(
        run.out(),
        "hit.kind is 'fire'",
        "hit.damage is 3",
        "most is 4",
        "rest.left is 6 ticks",
        "far.time is 3 ticks",
        "in(B).time is 2 ticks",
        "in(A).time is 0 ticks");
  }
}
