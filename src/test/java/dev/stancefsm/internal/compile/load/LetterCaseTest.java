package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.Compiler;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LetterCaseTest {
  /** A disk that ignores letter case, on which every name is really in lower case. */
  private record Windows(String base) implements FileOpener {
    @Override
    public InputStream open(String name) {
      String text = name.endsWith("boss.yaml") ? "extends: " + base : "states: {Idle: }";
      return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String identity(String name) {
      return "C:\\" + name.toLowerCase(Locale.ROOT).replace('/', '\\');
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bases/guard.yaml     |
          bases/Guard.yaml     | 'Guard.yaml' is 'guard.yaml'
          ..\\Bases\\guard.yaml | 'Bases' is 'bases'
          """)
  void aNameThatOnlyThisDiskFindsIsAnError(String base, String expected) {
    String errors =
        Compiler.compile("Game/boss.yaml", new Windows(base), Map.of(), null).findings().stream()
            .filter(finding -> finding.problem().isError())
            .map(finding -> finding.message())
            .reduce("", String::concat);
    assertEquals(
        expected == null ? "" : expected + " on the disk, so Linux or a jar would not find it",
        errors);
  }
}
