package dev.stancefsm.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.stancefsm.Definition;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.yaml.snakeyaml.Yaml;

/** A game in a JVM of its own, with only the libraries that a game inherits. */
class WithoutElkTest {
  static final class Game {
    private Game() {}

    public static void main(String[] arguments) throws IOException {
      Definition<DebuggerTest.Player> hero =
          Definition.load(Path.of(arguments[0]), DebuggerTest.REGISTRY);
      Debugger debugger = Debugger.start().attach("player", hero.start(new DebuggerTest.Player()));
      System.out.println(new Client(debugger.address(), "player").post("diagram", Map.of()).body());
    }
  }

  @Test
  void theDiagramIsListedAndTheGameEndsWithoutClosingTheDebugger(@TempDir Path folder)
      throws Exception {
    List<String> classPath = new ArrayList<>();
    for (Class<?> type :
        List.of(
            Game.class,
            Debugger.class,
            ObjectMapper.class,
            JsonParser.class,
            JsonValue.class,
            YAMLFactory.class,
            Yaml.class,
            ClassWriter.class)) {
      classPath.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    Path output = folder.resolve("output");
    Process game =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                String.join(File.pathSeparator, classPath),
                Game.class.getName(),
                Files.writeString(folder.resolve("hero.yaml"), DebuggerTest.HERO).toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertTrue(game.waitFor(60, TimeUnit.SECONDS));
    } finally {
      game.destroy();
    }
    String printed = Files.readString(output, StandardCharsets.ISO_8859_1);
    assertEquals(0, game.exitValue(), printed);
    assertTrue(printed.contains("org.eclipse.elk:org.eclipse.elk.alg.layered"), printed);
    assertTrue(printed.contains("[\"not grounded "), printed);
  }
}
