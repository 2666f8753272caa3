package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  private static final String OLD =
      """
      params: {power: 3}
      vars: {hp: 9}
      triggers: [go, {hit: {damage: 1, kind: [plain, ice]}}]
      timers: {buffer: {start: go, lasts: 4 ticks}}
      transitions: {on: hit, do: hp -= hit.damage}
      states:
        Idle:
          transitions: {to: Swing, when: buffer and grounded and speed < 5}
        Swing:
          tags: busy
          enter: [strike(power), consume(buffer)]
          frame: pose(state_time)
          transitions: {to: Idle, after: 10 ticks}
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          power: 3            | power: 4                       | in tick 1 | strike(4)
          lasts: 4 ticks      | lasts: 5 ticks                 | in tick 5 | + buffer: {lasts: 5 ticks, start: go}
          after: 10 ticks     | after: 11 ticks                | in tick 11 | Swing: transitions
          speed < 5           | speed <= 5                     | in tick 1 | speed = 5
          hp -= hit.damage    | hp -= abs(hit.damage)          | in tick 1 | hp = 8
          tags: busy          | tags: hot                      | in tick 1 | tagged busy
          ", consume(buffer)" | ", consume(buffer), send(hit)" | in tick 2 | hp = 8
          pose(state_time)    | pose(state_time + 1)           | in a frame after tick 1 | pose(1)
          params:             | "exit: bye\\nparams:"          | in a stop after tick 0 | bye
          after: 10 ticks     | after: 1 / 6                   | | proved to play alike
          ", consume(buffer)" |                                | | proved to play alike
          buffer and grounded | grounded and buffer            | | proved to play alike
          speed < 5           | not speed * 2 >= 10            | | proved to play alike
          {start: go, lasts: 4 ticks} | {Lasts: 4 ticks, start: [go]} | | they say the same
          """)
  void provesAnEditHarmlessOrShowsWhereItIsNot(
      String before, String after, String when, String words) throws IOException {
    String edited = OLD.replace(before, after == null ? "" : after.replace("\\n", "\n"));
    assertNotEquals(OLD, edited);
    Cli result = Cli.run("diff", write("a.yaml", OLD), write("b.yaml", edited));
    assertEquals(when == null ? 0 : 1, result.status(), result.out());
    Expect.contains(
        result.out(), when == null ? "" : "They act differently " + when + " of", words);
  }

  @Test
  void followsRenamesAndNewParents() throws IOException {
    String renamed =
        OLD.replace("hp", "life")
                .replace("Swing", "Cut")
                .replace("    tags", "    formerly: Swing\n    tags")
            + "renamed: {hp: life}\n";
    String nested =
        renamed.replace("\n  ", "\n      ").replace("states:", "states:\n  All:\n    states:");
    Cli result = Cli.run("diff", write("a.yaml", OLD), write("b.yaml", nested));
    assertEquals(0, result.status(), result.out());
  }

  @Test
  void showsWhatAVariantLostAndFindsUnchangedFilesElsewhere() throws IOException {
    write("game/variant.yaml", "extends: base.yaml\nparams: {power: 5}");
    write("game/other.yaml", "states: {A: }");
    write("game/ci.yaml", "jobs: {test: 1}");
    write("old/base.yaml", OLD);
    write("new/base.yaml", OLD.replace("after: 10 ticks}", "after: 10 ticks, when: power < 4}"));
    Cli result =
        Cli.run(
            "diff", folder.resolve("old"), folder.resolve("new"), "--rest", folder.resolve("game"));
    Expect.contains(
        result.out(),
        "base.yaml",
        "They are proved to play alike",
        "variant.yaml",
        "in tick 11",
        "3 definitions, all but 1");
    assertFalse(result.out().contains("other.yaml"), result.out());
    assertEquals(1, result.status());
  }

  @Test
  void aFileThatIsBrokenNewOrGoneIsNoSuccess() throws IOException {
    Path old = write("old/a.yaml", OLD);
    write("new/b.yaml", OLD);
    Expect.contains(
        Cli.run("diff", folder.resolve("old"), folder.resolve("new")).out(),
        "a.yaml is gone",
        "b.yaml is new",
        "all but 2");
    assertEquals(
        1, Cli.run("diff", old, write("bad.yaml", "states: {A: {transitions: {to: B}}}")).status());
    assertEquals(1, Cli.run("diff", old, folder.resolve("missing.yaml")).status());
    assertEquals(2, Cli.run("diff", old, folder.resolve("new")).status());
  }

  @Test
  void saysWhenItCannotTell() throws IOException {
    String text = "states: {A: {transitions: {to: B, when: %s}}, B: }";
    Cli result =
        Cli.run(
            "diff",
            write("a.yaml", text.formatted("x * y > 0.3")),
            write("b.yaml", text.formatted("x * y + x * 0 > 0.3")));
    assertEquals(1, result.status());
    Expect.contains(result.out(), "It cannot tell");
  }
}
