package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Jvm;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the small example projects, whose sources are compiled with the tests. */
class ExamplesTest {
  private static String run(String project, String mainClass) throws Exception {
    // JaCoCo comes along, since the manual quotes these programs.
    List<String> agents =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(option -> option.startsWith("-javaagent:"))
            .toList();
    return Jvm.run(
        System.getProperty("java.home"), Path.of("examples", project), agents, mainClass);
  }

  @Test
  void theReadmesExamplePrintsWhatTheReadmeSays() throws Exception {
    String readme = Files.readString(Path.of("README.md"));
    String printed = run("hello", "example.Hello");
    assertEquals(3, printed.lines().count(), printed);
    Expect.contains(readme, printed, Files.readString(Path.of("examples/hello/hero.yaml")));
  }

  @Test
  void thePeersRollBackAndEndInStep() throws Exception {
    String printed = run("rollback", "example.Rollback");
    assertEquals(
        2,
        Pattern.compile(", [1-9]\\d+ ticks played again").matcher(printed).results().count(),
        printed);
    Expect.contains(Files.readString(Path.of("docs/rollback.md")), printed);
  }
}
