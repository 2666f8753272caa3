package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each {@code java} block of the manual is lines of a test or an example, in order, and all of
 * their code ran, lambdas included. JaCoCo notes what runs in the tests; this comes after them, in
 * {@code mvn verify}.
 */
class JavaBlocksIT {
  /** A line of source, with JaCoCo's word on it: EMPTY where it has no code of its own. */
  private record Line(String text, int status) {}

  private static final Pattern ENDS_A_STATEMENT = Pattern.compile("[^/]*\\w.*;( *//.*)?");
  private static final List<List<Line>> SOURCES = new ArrayList<>();

  @BeforeAll
  static void readWhatRan() throws IOException {
    ExecFileLoader ran = new ExecFileLoader();
    ran.load(new File("target/jacoco.exec"));
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(ran.getExecutionDataStore(), coverage).analyzeAll(new File("target/test-classes"));
    List<Path> files = Page.filesUnder(List.of("src/test/java", "examples"), ".java");
    for (ISourceFileCoverage source : coverage.getSourceFiles()) {
      for (Path file : files) {
        if (file.endsWith(Path.of(source.getPackageName(), source.getName()))) {
          List<Line> lines = new ArrayList<>();
          for (String text : Files.readAllLines(file)) {
            ICounter code = source.getLine(lines.size() + 1).getInstructionCounter();
            lines.add(new Line(text.strip(), code.getStatus()));
          }
          SOURCES.add(lines);
        }
      }
    }
  }

  static List<String> blocks() throws IOException {
    return Page.all().stream().flatMap(page -> page.blocksIn("java").stream()).toList();
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void aBlockRan(String block) {
    assertTrue(
        SOURCES.stream().anyMatch(source -> ran(block, source)),
        () -> "no test runs all of this code from the manual:\n" + block);
  }

  @Test
  void codeThatIsOnlyWrittenDownDoesNotCount() {
    for (int status : List.of(ICounter.EMPTY, ICounter.NOT_COVERED, ICounter.PARTLY_COVERED)) {
      List<Line> source =
          List.of(new Line("a();", ICounter.FULLY_COVERED), new Line("b();", status));
      assertTrue(ran("a();", source));
      assertFalse(ran("a();\nb();", source));
    }
  }

  private static boolean ran(String block, List<Line> source) {
    List<String> wanted = block.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    int found = 0;
    boolean statementRan = false;
    for (Line line : source) {
      boolean missed =
          line.status() == ICounter.NOT_COVERED || line.status() == ICounter.PARTLY_COVERED;
      if (found == wanted.size() || missed || !line.text().equals(wanted.get(found))) {
        continue;
      }
      statementRan |= line.status() == ICounter.FULLY_COVERED;
      if (ENDS_A_STATEMENT.matcher(line.text()).matches()) {
        if (!statementRan) {
          continue; // It stands in a comment or a text block.
        }
        statementRan = false;
      }
      found++;
    }
    return found == wanted.size();
  }
}
