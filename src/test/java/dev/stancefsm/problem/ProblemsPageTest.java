package dev.stancefsm.problem;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds docs/problems.md to its word. */
class ProblemsPageTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(ya?ml)\n(# (\\S+)\n)?(.*?)```");

  private static List<String> sections() throws IOException {
    List<String> parts = List.of(Files.readString(Path.of("docs/problems.md")).split("\n### ", -1));
    return parts.subList(1, parts.size());
  }

  private static String title(String section) {
    return section.substring(0, section.indexOf('\n'));
  }

  @Test
  void eachCodeHasOneSection() throws IOException {
    assertEquals(
        Stream.of(Code.values()).map(Code::id).sorted().toList(),
        sections().stream().map(ProblemsPageTest::title).sorted().toList());
  }

  @TestFactory
  Stream<DynamicTest> eachExampleGivesItsCodeAndEachMendIsClean() throws IOException {
    return sections().stream().map(each -> DynamicTest.dynamicTest(title(each), () -> run(each)));
  }

  private static void run(String section) {
    Map<String, String> files = new HashMap<>();
    for (Matcher block = BLOCK.matcher(section); block.find(); ) {
      String unnamed = block.group(1).equals("yml") ? "broken.yaml" : "mended.yaml";
      assertNull(files.put(block.group(3) == null ? unnamed : block.group(3), block.group(4)));
    }
    assertTrue(files.keySet().containsAll(List.of("broken.yaml", "mended.yaml")));
    List<Problem> found = check("broken.yaml", files);
    assertEquals(
        List.of(title(section)),
        found.stream().map(problem -> problem.code().id()).distinct().toList(),
        found.toString());
    assertEquals(List.of(), check("mended.yaml", files));
  }

  private static List<Problem> check(String file, Map<String, String> files) {
    FileOpener opener =
        name -> {
          String text = files.get(name.replace(".json", ""));
          if (text == null) {
            throw new FileNotFoundException(name);
          }
          return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        };
    String name = files.get(file).startsWith("{") ? file + ".json" : file;
    return Finding.problems(
        CheckRun.findings(Compiler.compile(name, opener, Map.of(), null)).findings());
  }
}
