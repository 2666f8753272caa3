package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.stancefsm.testing.Expect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
  private static final String FIXTURES = "src/test/resources/fixtures/";
  private static final String MANIFEST = FIXTURES + "manifest-1.json";
  private static final String DEAD_END =
      "states:\n  A: {transitions: {to: B, when: grounded}}\n  B:\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void theShippedDefinitionsPassStrictly() {
    Cli check = Cli.run("check", "--strict", "--overlaps", "definitions");
    assertEquals(0, check.status(), check.out());
    assertTrue(check.lastLine().endsWith(" files, 0 errors, 0 warnings"), check.lastLine());
  }

  @Test
  void tellsWhatTheGameMustProvideAndHowLongTimersLast() throws IOException {
    Path hero = Path.of("src/test/resources/conformance/hero.yaml");
    assertEquals(
        hero
            + """
            : 3 states, 60 ticks a second
              predicates  grounded
              numbers     vertical_speed
              actions     impulse(number), apply_gravity(number), play(text)
              triggers    jump
              timers      coyote lasts 6 ticks, jump_buffer lasts 9 ticks

            1 file, 0 errors, 0 warnings
            """,
        Cli.run("check", "--strict", hero).out());
    Path odd =
        write(
            "odd.yaml",
            "timers: {a: {lasts: stun}, b: {lasts: 1 / 0}, c: {lasts: 0}, d: {lasts: 3 * dt}}");
    assertTrue(
        Cli.run("check", odd)
            .out()
            .contains("a lasts stun seconds, b lasts for ever, c lasts 1 tick, d lasts 3 ticks"));
  }

  @Test
  void warningsFailOnlyWhenStrict() throws IOException {
    Path file = write("a.yaml", DEAD_END);
    Cli lenient = Cli.run("check", file);
    assertEquals(0, lenient.status());
    assertTrue(
        lenient.out().contains(file + ":3:3: warning: state 'B' is a dead end"), lenient.out());
    assertEquals(1, Cli.run("check", "--strict", file).status());
    write("a.yaml", "# stance-ignore-file: dead-end\n" + DEAD_END);
    assertEquals(0, Cli.run("check", "--strict", file).status());
  }

  @Test
  void aFolderHasItsScenariosCheckedAndItsManifestsAndSchemasPassedOver() throws IOException {
    Files.copy(Path.of(MANIFEST), folder.resolve("game.json"));
    Files.copy(Path.of("schemas/definition.schema.json"), folder.resolve("editor.json"));
    assertEquals(1, Cli.run("check", folder).status());
    write("base.yaml", "params: {speed: 1}\ntick: move(speed)\n" + DEAD_END);
    write("variant.yaml", "extends: base.yaml\ntick: rest\n");
    write("base.test.yaml", "machine: base.yaml\nscenarios: [{steps: [{expect: {in: C}}]}]\n");
    Cli check = Cli.run("check", folder);
    assertEquals("3 files, 1 error, 1 warning", check.lastLine(), check.out());
    assertTrue(check.out().contains("base.test.yaml:2:"), check.out());
  }

  @Test
  void bindingsCatchAMisspeltOrMistypedName() throws IOException {
    Path file = write("a.yaml", "tick: [impulse(grounded), \"play('x')\", stpo]\nstates: {A: }");
    assertEquals(0, Cli.run("check", file).status());
    Cli check = Cli.run("check", "--bindings", MANIFEST, file);
    assertEquals("1 file, 2 errors, 0 warnings", check.lastLine(), check.out());
    assertTrue(
        check.out().contains("[wrong-type]") && check.out().contains("Did you mean 'stop'?"));
  }

  @Test
  void aBadManifestStopsTheCheck() throws IOException {
    Cli check =
        Cli.run(
            "check",
            "--json",
            "--bindings",
            folder.resolve("none.json"),
            write("a.yaml", DEAD_END));
    assertEquals(1, check.status());
    JsonNode problems = new ObjectMapper().readTree(check.out()).get("problems");
    assertEquals(List.of("unreadable-file"), problems.findValuesAsText("code"));
  }

  @Test
  void jsonKeepsItsShape() throws IOException {
    Cli check = Cli.run("check", "--json", "--overlaps", FIXTURES + "check-1.yaml");
    ObjectMapper json = new ObjectMapper();
    assertEquals(1, check.out().lines().count());
    ObjectNode printed = (ObjectNode) json.readTree(check.out());
    assertEquals("[]", printed.remove("unfinished_searches").toString());
    assertEquals(json.readTree(new File(FIXTURES + "check-1.json")), printed);
  }

  @Test
  void aLongChainWithAHubNeedsNoDeepStack() throws IOException {
    StringBuilder text = new StringBuilder("states:\n  Hub:\n    transitions:\n");
    for (int i = 0; i < 3000; i++) {
      text.append("      - {to: S0, when: choice == " + i + "}\n");
    }
    for (int i = 0; i < 5000; i++) {
      text.append("  S" + i + ": {transitions: {to: S" + (i + 1) + ", when: go}}\n");
    }
    Path file = write("long.yaml", text + "  S5000: {final: true}\n");
    assertEquals("1 file, 0 errors, 0 warnings", Cli.run("check", "--overlaps", file).lastLine());
  }

  @Test
  void aWarningThatAVariantCausesInItsBaseNamesTheVariantWhichCanSilenceIt() throws IOException {
    write(
        "base.yaml",
        "params: {spare: 1}\nstates:\n  A: {transitions: {to: B}}\n  B: {final: true}");
    String variant = "extends: base.yaml\nstates: {A: {transitions: [], final: true}}\n";
    Path file = write("cut.yaml", variant);
    Cli check = Cli.run("check", folder);
    Expect.contains(
        check.out(), "in the variant " + file + ", state 'B'", "warning: param 'spare'");
    assertEquals("2 files, 0 errors, 2 warnings", check.lastLine());
    write("cut.yaml", variant + "# stance-ignore-file: unreachable-state");
    assertEquals("2 files, 0 errors, 1 warning", Cli.run("check", folder).lastLine());
  }

  @Test
  void aSlipInInheritedIsNotTakenForTheGamesAction() throws IOException {
    write("base.yaml", "enter: roar");
    for (String slip : List.of("Inherited", "inherit", "inheritted")) {
      Path file = write("loud.yaml", "extends: base.yaml\nenter: [" + slip + ", shake]");
      Expect.contains(Cli.run("check", file).out(), "mistaken-name", "write 'inherited'");
    }
  }

  @Test
  void textThatStartsLikeAnExpressionIsShownItsMend() throws IOException {
    for (String text : List.of("Not now", "...", "3rd_attack", "True heroes never quit")) {
      Path file =
          write("talk.yaml", "params: {line: \"" + text + "\"}\nenter: say(line)\nstates: {A: }");
      Expect.contains(Cli.run("check", file).out(), "\"'like this'\"");
      write("talk.yaml", "params: {line: \"'" + text + "'\"}\nenter: say(line)\nstates: {A: }");
      assertEquals(0, Cli.run("check", "--strict", file).status());
    }
  }

  @Test
  void aLibraryIsSparedOnlyWhatAMachineCanMend() throws IOException {
    for (String text :
        List.of(
            "params: {speed: 1}\ntimers: {t: {lasts: 1s}}\ntick: show(t)",
            "transitions: {to: Dead, when: hp <= 0}")) {
      assertEquals(0, Cli.run("check", "--strict", write("part.yaml", text)).status(), text);
    }
    Expect.contains(
        Cli.run("check", write("part.yaml", "tick: move(1 +)")).out(), "bad-expression");
    Expect.contains(
        Cli.run("check", write("part.yaml", "params: {a: 1 + true}")).out(), "wrong-type");
    Expect.contains(
        Cli.run("check", write("part.yaml", "timers: {t: {lasts: 12}}")).out(), "bare-duration");
  }

  @Test
  void listsTheWordsOfAVar() throws IOException {
    Path file = write("a.yaml", "states: {A: {vars: {mood: [calm, angry]}, tick: show(mood)}}");
    Expect.contains(Cli.run("check", file).out(), "A.mood is calm | angry");
    Expect.contains(
        Cli.run("check", "--json", file).out(),
        "{\"name\":\"A.mood\",\"type\":\"text\",\"words\":[\"calm\",\"angry\"]}");
  }
}
