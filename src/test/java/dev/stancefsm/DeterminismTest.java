package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.testing.Jvm;
import dev.stancefsm.testing.RandomGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long seeded run gives the committed checksums on every JVM and in every locale. */
public class DeterminismTest {
  private static final Path FIXTURES = Path.of("src/test/resources/fixtures");

  /** Prints the checksums of the run. */
  public static void main(String[] arguments) {
    System.out.print(longRuns());
  }

  /** The second machine has templates, fields, deliveries, sequences, pauses and weights too. */
  private static String longRuns() {
    return longRun("long-run.yaml", 10_000) + longRun("long-run-2.yaml", 3000);
  }

  private static String longRun(String file, int ticks) {
    Definition<RandomGame> definition =
        Definition.load(FIXTURES.resolve(file), RandomGame.REGISTRY);
    RandomGame game = new RandomGame(2026);
    StateMachine<RandomGame> machine = definition.create(game).seed(2026);
    StringBuilder sums = new StringBuilder();
    long everyTick = 0;
    for (int tick = 1; tick <= ticks; tick++) {
      game.tick(machine);
      everyTick = SplitMix.fold(SplitMix.fold(everyTick, machine.checksum()), game.log.toString());
      game.log.clear();
      if (tick % 1000 == 0) {
        sums.append(
            tick
                + " "
                + Long.toHexString(machine.checksum())
                + " "
                + Long.toHexString(SplitMix.fold(everyTick, machine.save()))
                + "\n");
      }
    }
    return sums.toString();
  }

  private static String committed() throws IOException {
    return Files.readString(FIXTURES.resolve("long-run.checksums"))
        + Files.readString(FIXTURES.resolve("long-run-2.checksums"));
  }

  @Test
  void inThisJvm() throws IOException {
    assertEquals(committed(), longRuns());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-Xint", "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9"})
  void withOtherOptions(String options) throws Exception {
    assertEquals(committed(), runWith(System.getProperty("java.home"), options));
  }

  @ParameterizedTest
  @ValueSource(strings = {"interpreter", "bytecode"})
  void onAnotherJdk(String backend) throws Exception {
    String home = System.getenv("OTHER_JAVA_HOME");
    assumeTrue(home != null, "set OTHER_JAVA_HOME to check the checksums on a second JDK");
    assertEquals(committed(), runWith(home, "-Dstance.backend=" + backend));
  }

  private static String runWith(String javaHome, String options) throws Exception {
    return Jvm.run(
        javaHome, Path.of("."), List.of(options.split(" ")), DeterminismTest.class.getName());
  }
}
