package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stancefsm.testing.Jvm;
import dev.stancefsm.testing.LongRun;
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

  private static String longRuns() {
    return LongRun.checksums(name -> Files.newInputStream(FIXTURES.resolve(name)));
  }

  private static String committed() throws IOException {
    return Files.readString(FIXTURES.resolve("long-run.checksums"));
  }

  @Test
  void inThisJvm() throws IOException {
    assertEquals(committed(), longRuns());
  }

  @Test
  void inAnotherLocale() throws Exception {
    String options = "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9";
    assertEquals(committed(), runWith(System.getProperty("java.home"), options));
  }

  @Test
  void withNoJit() throws Exception {
    assertEquals(
        committed().lines().filter(line -> line.startsWith("1000 ")).toList(),
        runWith(System.getProperty("java.home"), "-Xint -Dlong.run.ticks=1000").lines().toList());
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
