package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stancefsm.Registry;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProveCommandTest {
  private static final Path RULES = Path.of("src/test/resources/rules");

  @TempDir Path folder;

  @Test
  void givesTheExpectedVerdictsWithPlaysThatFailJustWhereTheRuleIsBroken() throws IOException {
    Cli result = Cli.run("prove", RULES, "--json", "--output", folder);
    JsonNode json = new ObjectMapper().readTree(result.out());
    List<String> rows = new ArrayList<>(List.of("file\trule\tverdict\tticks"));
    for (JsonNode rule : json.get("rules")) {
      Path file = Path.of(rule.get("file").asText());
      rows.add(
          String.join(
              "\t",
              file.getFileName().toString(),
              rule.get("name").asText(),
              rule.get("verdict").asText(),
              rule.get("ticks").asText("")));
      String line = Files.readAllLines(file).get(rule.get("line").asInt() - 1);
      Expect.contains(line, rule.get("name").asText());
      assertEquals(rule.get("ticks").isNull(), rule.get("scenario").isNull());
      if (!rule.get("scenario").isNull()) {
        Cli played = Cli.run("test", rule.get("scenario").asText());
        boolean fails = !line.contains("can_");
        Expect.contains(
            played.out(),
            fails ? "expects, after tick " + rule.get("ticks") : "1 passed, 0 failed");
      }
    }
    assertEquals(Files.readAllLines(RULES.resolve("expected.tsv")), rows);
    assertEquals(List.of(1, 1), List.of(result.status(), json.get("stance_prove").asInt()));
  }

  @Test
  void aPlayNamesItsMachineAndReplacesOnlyAnEarlierPlay() throws IOException {
    Files.writeString(
        folder.resolve("m.yaml"),
        "params: {odds: 0.5}\nstates: {A: {transitions: {to: B, when: chance(odds)}}, B: }");
    Path rules =
        Files.writeString(
            folder.resolve("m.test.yaml"),
            "machine: m.yaml\nrules: [{name: a/b, can_happen: in(B), params: {odds: 0.01}}]");
    Path plays = Files.createDirectory(folder.resolve("plays"));
    Path mine = Files.writeString(plays.resolve("m-a-b.test.yaml"), "mine");
    for (int run = 0; run < 2; run++) {
      assertEquals(0, Cli.run("prove", rules, "--output", plays).status());
    }
    assertEquals("mine", Files.readString(mine));
    assertFalse(Files.exists(plays.resolve("m-a-b-3.test.yaml")));
    Expect.contains(
        Files.readString(plays.resolve("m-a-b-2.test.yaml")), "../m.yaml", "odds: 0.01", "seed: ");
    assertEquals(
        "1 passed, 0 failed", Cli.run("test", plays.resolve("m-a-b-2.test.yaml")).lastLine());
  }

  @Test
  void nothingToProveIsNoSuccess() {
    Cli result = Cli.run("prove", "definitions/door.test.json");
    assertEquals(1, result.status());
    Expect.contains(result.err(), "there are no rules");
  }

  @Test
  void testAndVerifyCountEachRule() throws IOException {
    Path gun = RULES.resolve("gun.test.yaml");
    Cli result = Cli.run("test", gun);
    assertEquals("3 passed, 2 failed", result.lastLine());
    Expect.contains(result.out(), "broken     the rate of fire", "assuming", "(5 rules)");
    Registry<Object> game = Registry.builder().build();
    Expect.contains(
        assertThrows(AssertionError.class, () -> game.verify(gun)).getMessage(),
        "2 unproved rules",
        "in tick 4");
    assertEquals(List.of(), game.verify(RULES.resolve("quest-mended.test.yaml")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          params: {a: 9 ticks, b: a + 2} | | after: b | 2 has no unit
          params: {a: 9 ticks} | | after: 'max(a, 3)' | 3 has no unit
          params: {a: 9 ticks} | | when: state_time > a + 1 | 1 has no unit
          params: {a: 9 ticks} | | after: a * 2 + 1 tick |
          params: {a: 0.5s} | | after: a + 1 |
          vars: {wait: 0} | enter: wait = 30 | after: wait | 30 has no unit
          | | after: 'random(20, 40)' | 40 has no unit
          | | after: 'random(1, 3)' |
          | | after: stun_frames | 'stun_frames * 1 tick'
          params: {stun_frames: 12} | | after: stun_frames / 60 |
          | | when: seen and chance(0.3) | rolled again in every tick
          | | when: seen.began and chance(0.3) |
          | | when: chance(0.3 * dt) |
          | | when: chance(0.02) |
          triggers: [{go: {n: 0}}] | tick: aim(go.n) | after: 1s | 'go.n' is read here
          triggers: [{go: {n: 0}}] | enter: aim(go.n) | after: 1s |
          triggers: [{go: {n: 0}}] | tick: aim(go.n) | on: go |
          vars: {ammo: 2} | enter: ammo -= 1 | when: ammo > 0 | stuck in 'B' for ever: send go in tick 1; send go in tick 3
          vars: {ammo: 2} | enter: ammo -= 1 | when: ammo > 0 or refilled |
          vars: {key: false} | | when: key |
          """)
  void checkFollowsLengthsChancesAndFieldsAndFindsWhatIsStuck(
      String names, String inB, String back, String words) throws IOException {
    String top = names == null ? "" : names + ", ";
    Path file =
        Files.writeString(
            folder.resolve("m.yaml"),
            "{"
                + top
                + (top.contains("triggers") ? "" : "triggers: [go], ")
                + "states: {A: {transitions: {on: go, to: B}}, B: {"
                + (inB == null ? "" : inB + ", ")
                + "transitions: {to: A, "
                + back
                + "}}}}");
    Cli result = Cli.run("check", "--strict", file);
    assertEquals(words == null ? 0 : 1, result.status(), result.out());
    Expect.contains(result.out(), words == null ? "0 warnings" : words);
  }

  @Test
  void checkSaysWhenItsSearchDidNotFinish() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("m.yaml"),
            "states: {A: {transitions: {to: B, after: 9000s}}, B: {final: true}}");
    Cli result = Cli.run("check", "--strict", file);
    assertEquals(0, result.status());
    Expect.contains(result.out(), "did not finish in " + file);
  }

  /** Checks the file that the test below writes. */
  static final class BigCheck {
    public static void main(String[] arguments) {
      System.out.print(Cli.run("check", "big.yaml").out());
    }
  }

  @Test
  void checkOfTheMostStatesFitsInASmallHeap() throws IOException, InterruptedException {
    int count = 50_000;
    StringBuilder text = new StringBuilder("states:\n");
    for (int i = 0; i < count; i++) {
      text.append(
          "  S%d: {transitions: [{to: S%d, when: go and x > 1}, {to: S%d, after: 1s}]}\n"
              .formatted(i, (i + 1) % count, i / 2));
    }
    Files.writeString(folder.resolve("big.yaml"), text);
    String out =
        Jvm.run(
            System.getProperty("java.home"),
            folder,
            List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"),
            BigCheck.class.getName());
    Expect.contains(out, "did not finish in big.yaml", "0 errors, 0 warnings");
  }
}
