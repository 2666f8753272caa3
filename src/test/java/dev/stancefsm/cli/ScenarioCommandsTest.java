package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code run} and {@code test}. */
class ScenarioCommandsTest {
  @TempDir Path folder;

  private Path scenarios(String text) throws IOException {
    if (!Files.exists(folder.resolve("hero.yaml"))) {
      Files.copy(Player.HERO, folder.resolve("hero.yaml"));
    }
    return Files.writeString(
        folder.resolve("hero.test.yaml"), "machine: hero.yaml\nscenarios:\n" + text);
  }

  @Test
  void runPrintsATimelineWithQuietTicksFolded() throws IOException {
    Path script =
        scenarios(
            "- name: late jump\n  steps:\n  - {set: {grounded: true}, ticks: 100}\n  - {set: {grounded: false}, ticks: 4}\n  - {send: jump, expect: {in: Jump}}");
    Cli result = Cli.run("run", Player.HERO, "--script", script);
    assertEquals(
        """
        ok late jump
             tick  inputs        state   timers       what happened
                0  grounded      Ground
            1-100                Ground  coyote 6
              101  not grounded  Fall    coyote 5     Ground -> Fall when not grounded
          102-104                Fall    coyote 4..2  apply_gravity(0.01667)
              105  [jump]        Jump                 Fall -> Jump when can_jump
                                                      impulse(12)

        1 passed, 0 failed
        """,
        result.out());
    Expect.contains(
        Cli.run("run", Player.HERO, "--script", script, "--explain").out(),
        "| Fall -> Jump when can_jump: taken (jump_buffer: running, 9 ticks left; coyote: running, 1 tick left)");
  }

  @Test
  void runPlaysItsOwnMachineRatherThanTheScripts() throws IOException {
    Path strict =
        Files.writeString(
            folder.resolve("strict.yaml"), "extends: hero.yaml\nparams: {jump_speed: 1}");
    Path script =
        scenarios(
            "- steps: [{set: {grounded: true}, send: jump, expect: {actions: [impulse(12.0)]}}]");
    assertEquals(0, Cli.run("test", script).status());
    assertEquals(1, Cli.run("run", strict, "--script", script).status());
  }

  @Test
  void aFailureShowsExpectedBesideActualAndTheLastTicks() throws IOException {
    Cli result =
        Cli.run(
            "test",
            scenarios(
                """
                - name: wrong
                  steps:
                  - {set: {grounded: true}, send: jump, ticks: 2, expect: {in: Ground, actions: [impulse(jump_speed), apply_gravity(dt)], that: coyote or vertical_speed > 1}}
                - {name: right, steps: {expect: {not_in: Jump}}}
                """));
    Expect.contains(
        result.out(),
        "FAIL wrong",
        "hero.test.yaml:5:64: error: the state is not as step 1 expects, after tick 2",
        "  > in Ground   in Fall",
        "    impulse(12)                           impulse(12)\n  > apply_gravity(0.016666666666666666)   \n",
        "coyote is false",
        "vertical_speed is 0",
        "Jump -> Fall when vertical_speed <= 0");
    assertEquals(List.of(1, "1 passed, 1 failed"), List.of(result.status(), result.lastLine()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{set: {groundd: true}} | never asks the game for 'groundd'",
        "{set: {jump: true}} | Triggers go under 'send'",
        "{set: {grounded: 1}} | is not true or false",
        "{send: jmup} | Did you mean 'jump'?",
        "{ticks: -1} | a whole number from 0",
        "{expect: {in: Jmup}} | Did you mean 'Jump'?",
        "{expect: {not_in: }} | has no value",
        "{expect: } | nothing to check",
        "{expect: {that: not groundd}} | Did you mean 'grounded'?",
        "{expect: {that: chance(1)}} | cannot draw",
        "{expect: {actions: [impulse]}} | takes 1 argument",
        "{expcet: {in: Jump}} | Did you mean 'expect'?",
      })
  void aMistakeFailsItsOwnScenarioOnly(String step, String message) throws IOException {
    Cli result =
        Cli.run(
            "test", scenarios("- steps:\n  - " + step + "\n- steps: [{expect: {not_in: Jump}}]"));
    Expect.contains(result.out(), "hero.test.yaml:4:", message);
    assertEquals(List.of(1, "1 passed, 1 failed"), List.of(result.status(), result.lastLine()));
  }

  @Test
  void nothingToRunIsAnErrorAndWrongUsageIsAnother() throws IOException {
    assertEquals(1, Cli.run("test", folder).status());
    assertEquals(
        "0 passed, 1 failed", Cli.run("test", folder.resolve("missing.test.yaml")).lastLine());
    assertEquals("0 passed, 1 failed", Cli.run("test", scenarios("")).lastLine());
    assertEquals(1, Cli.run("run", folder.resolve("missing.yaml")).status());
    assertEquals(
        List.of(2, 2, 2, 0),
        Stream.of(Cli.run(), Cli.run("test"), Cli.run("tset", "x"), Cli.run("run", "--help"))
            .map(Cli::status)
            .toList());
  }

  @Test
  void coverageListsWhatNoScenarioReached() throws IOException {
    String out =
        Cli.run(
                "test",
                "--coverage",
                scenarios(
                    "- steps: [{}]\n- {params: {jump_speed: 1}, steps: [{}, {set: {grounded: true}}]}"))
            .out();
    Expect.contains(
        out,
        "2 of 3 states, 2 of 5 transitions",
        "never entered: Jump",
        "never taken: Ground -> Jump when can_jump");
    assertTrue(out.endsWith("0 passed, 0 failed, 2 with no 'expect'\n"));
  }

  @Test
  void byHand() {
    Cli result =
        Cli.typing(
            "grounded = true\n\njmup\nset vertical_speed 5\njump\ntick 3\nreset\n2\nquit\n",
            "run",
            Player.HERO);
    Expect.contains(
        result.out(),
        "Triggers: jump",
        "Did you mean 'jump'?",
        "Ground -> Jump when can_jump",
        "vertical_speed = 5",
        "3-5",
        "Ground -> Fall when not grounded");
    assertEquals(0, result.status());
  }

  @ParameterizedTest
  @CsvSource({"test, hero.test.yaml, '0 passed, 1 failed'", "check, hero.test.yaml, unknown-state"})
  void watchRunsAgainWhenAFileThatWasReadIsSaved(String command, String file, String news)
      throws Exception {
    scenarios("- steps: [{expect: {in: Fall}}]");
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(java.io.Reader.nullReader()),
            new PrintWriter(out),
            new PrintWriter(out),
            Style.PLAIN);
    Thread watching =
        new Thread(() -> Main.run(terminal, command, "--watch", folder.resolve(file).toString()));
    watching.start();
    try {
      awaitText(out, "Watching");
      assertFalse(out.toString().contains(news));
      Files.writeString(folder.resolve("hero.yaml"), "states: {Other: }");
      awaitText(out, news);
    } finally {
      watching.interrupt();
      watching.join();
    }
  }

  private static void awaitText(StringWriter out, String text) throws InterruptedException {
    for (int waited = 0; waited < 3000 && !out.toString().contains(text); waited++) {
      Thread.sleep(10);
    }
    Expect.contains(out.toString(), text);
  }

  @ParameterizedTest
  @CsvSource({
    "tick 2s, whole number of ticks",
    "set grounded, The value is missing",
    "jump_speed = fast, is not a number. Write a number",
    "grounded = 1, Write true or false",
    "vertical_speed = fast, game: [text"
  })
  void aSlipByHandIsExplained(String typed, String advice) {
    Expect.contains(Cli.typing(typed + "\n", "run", Player.HERO).out(), advice);
  }

  private static final String ARENA =
      """
      triggers: [bell, {hit: {damage: 0, heavy: false}}]
      states:
        Idle:
          transitions:
            - {to: Out, when: bell}
            - {to: Hurt, on: hit, weight: 1}
            - {to: Out, on: hit, weight: 0.001}
        Hurt: {transitions: {to: back, after: 2 ticks}}
        Out:
      """;

  @Test
  void sendsByHandHaveFieldsDelaysAndCancels() throws IOException {
    Path arena = Files.writeString(folder.resolve("arena.yaml"), ARENA);
    String out =
        Cli.typing(
                "send bell after 2 ticks\ncancel bell\nhit(30, true)\n5\nsend bell after 0.5s\n30\n",
                "run",
                arena)
            .out();
    Expect.contains(out, "[hit(damage: 30, heavy: true)]");
    assertEquals(
        List.of("36 [bell] Out Idle -> Out when bell"),
        out.lines()
            .filter(line -> line.contains("-> Out"))
            .map(line -> line.trim().replaceAll(" +", " "))
            .toList());
  }

  @Test
  void coverageCountsDeliveriesAndOnlyWhatWasDrawn() throws IOException {
    Files.writeString(folder.resolve("arena.yaml"), ARENA);
    Path file =
        Files.writeString(
            folder.resolve("arena.test.yaml"),
            "{machine: arena.yaml, scenarios: [{steps: [{send: hit, ticks: 3}]}]}");
    String out = Cli.run("test", file, "--coverage").out();
    Expect.contains(out, "2 of 3 states, 2 of 4 transitions");
    Expect.contains(out, "never taken: Idle -> Out on hit, weight 0.001");
  }

  @Test
  void theWrongKindOfFileIsCalledSo() throws IOException {
    Cli test = Cli.run("test", Player.HERO);
    Expect.contains(test.out() + test.err(), "this is a definition, not a scenario file");
    Cli run = Cli.run("run", scenarios("- steps: [{ticks: 1}]"));
    Expect.contains(run.out() + run.err(), "Scenarios go in a file of their own");
  }

  @Test
  void aVariantIsNotTakenForAScenarioFile() {
    Expect.contains(Cli.run("test", "definitions/enemy.yaml").out(), "this is a definition");
  }
}
