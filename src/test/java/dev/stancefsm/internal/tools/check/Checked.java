package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads and analyses definitions that a test writes in place. */
public final class Checked {
  private Checked() {}

  public static Model machine(String text) {
    return machine(text, null);
  }

  public static Model machine(String text, @Nullable Catalog catalog) {
    Compilation compilation =
        Compiler.compile(
            "test.yaml",
            name -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
            Map.of(),
            catalog);
    return Objects.requireNonNull(compilation.model(), () -> compilation.problems() + "\n" + text);
  }

  static List<Problem> warnings(Model machine) {
    Compilation compilation = Compiler.compile(machine.origin(), null);
    List<Problem> warnings = new ArrayList<>(Analysis.problems(compilation));
    warnings.removeAll(compilation.problems());
    return warnings;
  }
}
