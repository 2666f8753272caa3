package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.Loader;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.docs.knight.Bindings;
import dev.stancefsm.docs.knight.KnightMachine;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the code in docs/builds.md, with the bindings that its machine gives. */
class BuildsTest {
  private static final class Knight implements Bindings {
    double speed;
    boolean onGround;

    void probeGround() {
      onGround = true;
    }

    @Override
    public boolean grounded() {
      return onGround;
    }

    @Override
    public void impulse(double speed) {
      this.speed = speed;
    }
  }

  @TempDir Path machines;
  private Page page;

  @BeforeEach
  void writeTheMachine() throws IOException {
    page = Page.read(Path.of("docs/builds.md"));
    Files.writeString(machines.resolve("knight.yaml"), page.blocksIn("yaml").get(0));
  }

  @Test
  void theKnightIsVerifiedLoadedAndHit() {
    Registry<Knight> registry =
        Registry.<Knight>builder()
            .include(Bindings.REGISTRY)
            .sensor("ground", Knight::probeGround)
            .neededBy("grounded")
            .build();
    List<Problem> warnings = registry.verify(machines);
    assertEquals(List.of(), warnings);

    FileSource assets = name -> Files.newInputStream(machines.resolve(name));
    Loader<Knight> loader = Definition.loader(registry);
    Map<String, Definition<Knight>> cast = loader.loadAll(Bindings.FILES, assets);
    StateMachine<Knight> machine = cast.get(KnightMachine.FILE).start(new Knight());
    KnightMachine.sendHit(machine, 3, KnightMachine.HitKind.FIRE);
    machine.tick();
    assertEquals(4, machine.getNumber(KnightMachine.Vars.HEALTH));
    assertEquals(12, machine.context().speed);
    assertTrue(machine.isTagged(KnightMachine.Tags.HELPLESS));
    machine.tick();
    assertTrue(machine.isIn(KnightMachine.States.GROUND));
  }

  /** To renew them, generate into src/test/java and format the result. */
  @Test
  void theCommittedBindingsAreWhatGenerateWrites(@TempDir Path output) throws IOException {
    Cli.run("generate", machines, "--package", Bindings.class.getPackageName(), "--output", output);
    for (Class<?> type : List.of(Bindings.class, KnightMachine.class)) {
      String file = type.getName().replace('.', '/') + ".java";
      assertEquals(unformatted(output.resolve(file)), unformatted(Path.of("src/test/java", file)));
    }
  }

  private static String unformatted(Path file) throws IOException {
    return Files.readString(file).replaceAll("[\\s*]", "");
  }

  @Test
  void theLinesForGradleAreTheExamples() throws IOException {
    Expect.contains(
        Files.readString(Path.of("examples/gradle/core/build.gradle")),
        page.blocksIn("groovy").get(0));
  }
}
