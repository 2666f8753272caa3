package dev.stancefsm.internal.tools.minimize;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A definition with its equivalent states merged, and without what can never happen. Given the same
 * inputs, params and seed, it asks the game for the same actions as the original.
 *
 * @param text a whole YAML file that extends no other
 * @param statesBefore how many states the original has
 * @param states how many states it has
 * @param notes what was merged and dropped, a line for each
 */
public record Minimized(String text, int statesBefore, int states, List<String> notes) {
  public static Minimized of(Model machine) {
    Plan plan = new Plan(machine);
    DefinitionWriter writer = new DefinitionWriter(plan);
    return new Minimized(
        writer.text(), machine.states().size() - 1, writer.states(), List.copyOf(plan.notes()));
  }

  /**
   * Returns the first reason why the text would not load, or null. Written out, aliases and bases
   * can pass a limit, and a dropped use can change an inferred type.
   */
  public @Nullable Problem loadError(@Nullable Catalog game) {
    FileOpener written = name -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    return Compiler.compile("minimized.yaml", written, Map.of(), game).problems().stream()
        .filter(Problem::isError)
        .findFirst()
        .orElse(null);
  }
}
