package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    Problems problems = new Problems();
    Model machine =
        Machines.read(file, name -> Files.newInputStream(Path.of(name)), Map.of(), null, problems);
    Analysis.run(Objects.requireNonNull(machine), problems);
    assertEquals(List.of(), problems.list());
  }
}
