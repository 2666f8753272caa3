package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them, through the command line. */
class InputsTest {
  private static final Path INPUTS = Path.of("src/test/resources/inputs");
  private static final Path DOOR = INPUTS.resolve("door.yaml");
  private static final Path SCRIPT = INPUTS.resolve("door.test.yaml");

  @TempDir Path folder;

  static List<Path> same() throws IOException {
    return filesIn("same");
  }

  private static List<Path> filesIn(String name) throws IOException {
    try (Stream<Path> files = Files.list(INPUTS.resolve(name))) {
      return files.sorted().toList();
    }
  }

  static List<String> refusals() throws IOException {
    return Files.readAllLines(INPUTS.resolve("refused.tsv")).stream().skip(1).toList();
  }

  @ParameterizedTest
  @MethodSource("same")
  void playsAsThePlainFileDoes(Path file) {
    Cli run = Cli.run("run", file, "--script", SCRIPT);
    assertEquals(0, run.status(), run::toString);
    assertEquals(0, Cli.run("check", file).status());
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void isRefusedAtTheRightLine(String row) {
    String[] cells = row.split("\t", -1);
    Path file = INPUTS.resolve("refused").resolve(cells[0]);
    Cli check = Cli.run("check", file);
    List<String> lines = (check.out() + check.err()).lines().toList();
    List<String> errors = lines.stream().filter(line -> line.contains(": error: ")).toList();
    assertEquals(1, check.status());
    String headline = errors.get(0);
    assertTrue(headline.startsWith(file + ":" + cells[1] + ":"), headline);
    String message = headline.substring(headline.indexOf(": error: "), headline.lastIndexOf('['));
    String remedy = lines.get(lines.indexOf(headline) + 3);
    assertTrue((message + remedy).contains(cells[2]), check::toString);
  }

  @Test
  void everyRefusedFileHasItsRow() throws IOException {
    assertEquals(
        filesIn("refused").stream().map(file -> file.getFileName().toString()).toList(),
        refusals().stream().map(row -> row.substring(0, row.indexOf('\t'))).sorted().toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0.5s            | .5
          0.5s            | 5e-1 s
          0.5s            | 30 Ticks
          0.5s            | 500MS
          0.5s            | 500\u00A0ms
          0.5s            | '0.5s' # half a second
          0.5s            | !!float 0.5
          0.5s            | 1 \u2212 0.5
          [interact]      | interact
          [interact]      | ["interact",]
          'creak'         | "creak"
          'creak'         | \u201Ccreak\u201D
          'creak'         | \u201Acreak\u2018
          play('creak')   | [ "play ( 'creak' )" ]
          and not locked  | And !(locked)
          and not locked  | and\u00A0locked == FALSE
          to: Open        | TO : Open
          """)
  void otherSpellingsMeanTheSame(String plain, String other) throws IOException {
    Cli run = Cli.run("run", edited(plain, other), "--script", SCRIPT);
    assertEquals(0, run.status(), run::toString);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0.5s                  | 0.5 sec              | 2  | ms
          0.5s                  | 1,000 ms             | 2  | separator
          0.5s                  | 50%                  | 2  | ends too soon
          [interact]            | interact, kick       | 3  | [a, b]
          after: swing          | after: 0,5           | 13 | 0.5
          after: swing          | after: ~             | 13 | no value
          and not locked        | & !locked            | 8  | 'and'
          - to: Closed          | - to: closed         | 17 | Did you mean 'Closed'
          enter: play('creak')  | tags: noisy, moving  | 10 | [a, b]
          enter: play('creak')  | tags: [\u201Cnoisy\u201D] | 10 | curly
          enter: play('creak')  | enter: play('a #1')  | 10 | quotes
          """)
  void otherSlipsAreExplained(String plain, String slip, int line, String words)
      throws IOException {
    Path file = edited(plain, slip);
    Cli check = Cli.run("check", file);
    String said = check.out() + check.err();
    assertEquals(1, check.status());
    assertTrue(said.contains(file + ":" + line + ":") && said.contains(words), said);
  }

  @Test
  void aScenarioFileIsReadAsForgivinglyAsADefinition() throws IOException {
    Files.copy(DOOR, folder.resolve("door.yaml"));
    String script = Files.readString(SCRIPT).replace("\n", "\t\r\n").replace("expect", "Expect");
    Files.writeString(folder.resolve("DOOR.Test.YML"), script, StandardCharsets.UTF_16);
    assertEquals("1 passed, 0 failed", Cli.run("test", folder).lastLine());
  }

  /** Turkish lowers I to a dotless i, German writes 0,5, and Egyptian Arabic has other digits. */
  @ParameterizedTest
  @ValueSource(strings = {"tr-TR", "de-DE", "ar-EG"})
  void nothingDependsOnTheLocale(String tag) throws IOException {
    Path shouted = folder.resolve("DOOR.YAML");
    Files.writeString(
        shouted,
        "INITIAL: Closed\nTICK_RATE: 60\nHISTORY: NONE\n"
            + Files.readString(DOOR)
                .replace("transitions", "TRANSITIONS")
                .replace("triggers", "TRIGGERS")
                .replace("0.5s", "29.5 TICKS"));
    Supplier<List<Cli>> commands =
        () ->
            List.of(
                Cli.run("run", shouted, "--script", SCRIPT),
                Cli.run("check", INPUTS.resolve("refused"), INPUTS.resolve("same")));
    List<Cli> expected = commands.get();
    assertEquals(0, expected.get(0).status(), expected.get(0)::toString);
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag(tag));
      assertEquals(expected, commands.get());
    } finally {
      Locale.setDefault(before);
    }
  }

  private Path edited(String plain, String other) throws IOException {
    String door = Files.readString(DOOR);
    assertTrue(door.contains(plain), plain);
    return Files.writeString(folder.resolve("door.yaml"), door.replace(plain, other));
  }
}
