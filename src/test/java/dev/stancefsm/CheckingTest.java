package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a game does to have its definitions checked. */
class CheckingTest {
  private static final Path FIXTURE = Path.of("src/test/resources/fixtures/manifest-1.json");

  private final Registry<Object> registry =
      Registry.builder()
          .sensor("ground_probe", player -> {})
          .predicate("grounded", player -> true)
          .needs("ground_probe")
          .describedAs("Feet on something \"solid\".")
          .predicate("near", List.of(Type.NUMBER), (player, args) -> true)
          .number("vertical_speed", player -> 0)
          .text("surface", player -> "")
          .switcher("choose_landing", player -> "")
          .action("stop", player -> {})
          .action("play", List.of(Type.TEXT), (player, args) -> {})
          .action("impulse", List.of(Type.NUMBER), (player, args) -> {})
          .action("apply_gravity", List.of(Type.NUMBER), (player, args) -> {})
          .build();

  @TempDir Path folder;

  @Test
  void theManifestKeepsItsFormat() throws IOException {
    Files.writeString(folder.resolve("game.manifest.json"), registry.manifest());
    assertEquals(Files.readString(FIXTURE), Files.readString(folder.resolve("game.manifest.json")));
    assertEquals(
        registry.catalog(), ManifestReader.read(FIXTURE.toString(), Disk.DEFAULT, new Problems()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "stance_manifest": 1 | "stance_manifest": 2, "later": 0 | newer-format | 2
          "stance_manifest": 1 | "stance_manifest": "one" | bad-value | 2
          "stance_manifest": 1 | "machine": "hero" | missing-value | 1
          "numbers" | "numbrs" | unknown-key | 12
          [ "ground_probe" ] | [ "probe" ] | unknown-name | 5
          [ "text" ] | [ "string" ] | unknown-name | 29
          "surface" | "near" | duplicate-name | 16
          "surface" | "sur face" | bad-name | 16
          "surface": {} | "surface": 3 | bad-value | 16
          "surface": {} | "surface" {} | bad-syntax | 16
          """)
  void aBadManifestGetsOneLocatedError(String good, String bad, String code, int line)
      throws IOException {
    Path file = Files.writeString(folder.resolve("m.json"), registry.manifest().replace(good, bad));
    Problems problems = new Problems();
    assertNull(ManifestReader.read(file.toString(), Disk.DEFAULT, problems));
    assertEquals(
        List.of(code + " " + line),
        problems.list().stream().map(each -> each.code().id() + " " + each.line()).toList());
  }

  @Test
  void aSoundDefinitionHasNoWarnings() {
    Definition<Object> hero =
        Definition.load(Path.of("src/test/resources/conformance/hero.yaml"), registry);
    assertEquals(List.of(), hero.check());
  }

  @Test
  void loadingDoesNotAnalyseAndCheckAddsToItsWarnings() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.yaml"),
            "states: {A: {final: true}, B: }\nparams: {dt: 1}\ntick: impulse(dt)");
    Definition<Object> definition = Definition.load(file, registry);
    assertEquals(
        List.of(Code.HIDDEN_NAME), definition.warnings().stream().map(Problem::code).toList());
    assertEquals(
        List.of(Code.UNREACHABLE_STATE, Code.HIDDEN_NAME),
        definition.check().stream().map(Problem::code).toList());
  }
}
