package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files of cases under {@code analysis/}. A case starts with {@code --- its name}. A line
 * that should get a warning ends in {@code #! code} and, if it matters, some words of the message.
 */
class CasesTest {
  @TestFactory
  Stream<DynamicTest> eachCaseGetsJustItsWarnings() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/analysis"))) {
      for (Path file : files.sorted().toList()) {
        for (String part : Files.readString(file).split("(?m)^--- ", -1)) {
          if (!part.isBlank()) {
            String name = file.getFileName() + ": " + part.substring(0, part.indexOf('\n'));
            tests.add(
                DynamicTest.dynamicTest(name, () -> check(part.substring(part.indexOf('\n') + 1))));
          }
        }
      }
    }
    return tests.stream();
  }

  private static void check(String text) {
    List<Problem> found = Checked.warnings(Checked.machine(text));
    List<String> expected = new ArrayList<>();
    List<String> words = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = Pattern.compile("#! (\\S+) ?(.*)").matcher(lines.get(i));
      if (mark.find()) {
        expected.add((i + 1) + " " + mark.group(1));
        words.add(mark.group(2));
      }
    }
    assertEquals(
        expected,
        found.stream().map(problem -> problem.line() + " " + problem.code().id()).toList(),
        found.toString());
    for (int i = 0; i < found.size(); i++) {
      assertTrue(found.get(i).message().contains(words.get(i)), found.get(i).message());
    }
  }
}
