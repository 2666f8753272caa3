package game;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.debugger.Debugger;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Attaches the debugger to a machine that needs nothing of a game, and prints what it serves. */
public final class Debugged {
  public static void main(String[] arguments) throws IOException {
    Definition<String> definition =
        Definition.load(Path.of(arguments[0]), Registry.<String>builder().build());
    try (Debugger debugger = Debugger.start().attach("door", definition.start("door"));
        InputStream page = debugger.address().toURL().openStream()) {
      System.out.println(new String(page.readAllBytes(), StandardCharsets.UTF_8));
    }
  }
}
