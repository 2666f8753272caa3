package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ShippedTest {
  @TestFactory
  Stream<DynamicTest> noShippedDefinitionGetsAWarning() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("definitions"))) {
      return files
          .map(Path::toString)
          .filter(file -> file.matches(".*\\.(yaml|json)") && !file.contains(".test."))
          .map(file -> DynamicTest.dynamicTest(file, () -> assertClean(file)))
          .toList()
          .stream();
    }
  }

  private static void assertClean(String file) {
    assertEquals(
        List.of(), Analysis.problems(Compiler.compile(file, Disk.DEFAULT, Map.of(), null)));
  }
}
