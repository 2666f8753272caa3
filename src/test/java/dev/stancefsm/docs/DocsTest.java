package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.testing.Expect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual. A {@code yaml} block is a whole definition or scenario file, named by a first
 * line such as {@code # hero.yaml}; fragments are tagged {@code yml}. A {@code ./stance} line in an
 * {@code sh} block must succeed, and a {@code console} block must show what its command prints,
 * with {@code ...} for lines left out. {@link JavaBlocksIT} sees to the {@code java} blocks.
 */
class DocsTest {
  private static final Pattern FILE_NAME = Pattern.compile("^# ([\\w.-]+\\.(?:yaml|csv))\\n");

  @TempDir Path folder;

  static List<Page> pages() throws IOException {
    return Page.all();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsFilesLoadAndItsCommandsRun(Page page) throws IOException {
    int unnamed = 0;
    for (Page.Block block : page.blocks()) {
      if (block.language().equals("yaml")) {
        Matcher name = FILE_NAME.matcher(block.text());
        boolean scenarios = block.text().lines().anyMatch(line -> line.startsWith("scenarios:"));
        Path file =
            Files.writeString(
                folder.resolve(
                    name.find() ? name.group(1) : ++unnamed + (scenarios ? ".test.yaml" : ".yaml")),
                block.text());
        // A page shows the verdicts of its rules itself, and some are meant to be broken.
        Cli result = Cli.run(scenarios ? "test" : "check", file);
        assertEquals(0, result.status(), result.out());
      } else if (block.language().equals("csv")) {
        Matcher name = FILE_NAME.matcher(block.text());
        assertTrue(name.find(), block.text());
        Files.writeString(folder.resolve(name.group(1)), block.text());
      } else if (block.language().equals("sh")) {
        for (String line : block.text().lines().filter(this::isRunnable).toList()) {
          Cli result = run(line);
          assertEquals(0, result.status(), line + "\n" + result.out() + result.err());
        }
      } else if (block.language().equals("console")) {
        for (String session : block.text().split("(?m)^\\$ ", -1)) {
          String command = session.lines().findFirst().orElse("");
          if (isRunnable(command)) {
            assertShows(session.substring(command.length() + 1), run(command));
          }
        }
      }
    }
  }

  /** Leaves out commands that never end, and those that need a file which only a game can write. */
  private boolean isRunnable(String line) {
    return line.startsWith("./stance ")
        && !line.matches(".*( debug | replay |--watch|--bindings).*");
  }

  private Cli run(String line) {
    String command = line.replaceAll("\\s+(#|>|\\|).*", "").substring("./stance ".length());
    Cli result =
        Cli.run(
            Stream.of(command.split(" +"))
                .map(
                    word -> Files.isRegularFile(folder.resolve(word)) ? folder.resolve(word) : word)
                .toArray());
    String prefix = folder + File.separator;
    return new Cli(
        result.status(), result.out().replace(prefix, ""), result.err().replace(prefix, ""));
  }

  private static void assertShows(String shown, Cli result) {
    String pattern =
        shown
            .strip()
            .lines()
            .map(
                line ->
                    line.trim().equals("...")
                        ? "(?s:.*?)"
                        : Pattern.quote(line.stripTrailing()) + " *\\n")
            .collect(Collectors.joining());
    String printed = (result.err() + result.out()).strip() + "\n";
    assertTrue(
        printed.matches(pattern),
        () -> "the page shows\n" + shown + "but the command prints\n" + printed);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsLinksLeadSomewhere(Page page) throws IOException {
    Matcher link = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)").matcher(page.prose());
    while (link.find()) {
      Path target =
          link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
      assertTrue(Files.exists(target), link.group());
      assertTrue(
          link.group(2).isEmpty() || Page.read(target).anchors().contains(link.group(2)),
          link.group());
    }
  }

  @Test
  void theReferenceNamesEveryKey() throws IOException {
    String format = Files.readString(Path.of("docs/format.md"));
    Stream.of(Shape.FILE.keys(), Shape.TRANSITION.keys(), Shape.TIMER.keys(), Shape.TABLE.keys())
        .flatMap(List::stream)
        .forEach(key -> Expect.contains(format, "`" + key + "`"));
    String scenarios = Files.readString(Path.of("docs/scenarios.md"));
    Stream.of(
            Shape.SCENARIO_FILE.keys(),
            Shape.SCENARIO.keys(),
            Shape.STEP.keys(),
            Shape.EXPECT.keys())
        .flatMap(List::stream)
        .forEach(key -> Expect.contains(scenarios, "`" + key + "`"));
  }
}
