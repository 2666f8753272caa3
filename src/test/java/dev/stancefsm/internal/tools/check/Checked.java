package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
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
    Problems problems = new Problems();
    Model machine =
        Machines.read(
            "test.yaml",
            name -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
            Map.of(),
            catalog,
            problems);
    return Objects.requireNonNull(machine, () -> problems.list() + "\n" + text);
  }

  static List<Problem> warnings(Model machine) {
    Problems problems = new Problems();
    Analysis.run(machine, problems);
    return problems.list();
  }
}
