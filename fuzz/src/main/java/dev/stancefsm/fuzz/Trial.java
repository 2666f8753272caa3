package dev.stancefsm.fuzz;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.FileSource;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.Map;

/**
 * Loads a file as a game does and as the command line does. Only a located refusal may come of it.
 */
final class Trial {
  private static final Registry<Object> GAME =
      Registry.builder()
          .predicate("locked", game -> false)
          .predicate("grounded", game -> true)
          .number("speed", game -> 3)
          .text("surface", game -> "ice")
          .action("stop", game -> {})
          .action("play", List.of(Type.TEXT), (game, args) -> args.text(0))
          .action("impulse", List.of(Type.NUMBER), (game, args) -> args.number(0))
          .build();

  private Trial() {}

  static void load(String name, FileSource files) {
    Compilation inferred = Compiler.compile(name, files::open, Map.of(), null);
    if (inferred.model() == null) {
      requireExplained(inferred.problems());
    }
    // Each throws if its span does not lie within its file.
    inferred.findings().forEach(finding -> finding.span().text());
    inferred.references().forEach(reference -> reference.span().text());
    try {
      StateMachine<Object> machine = Definition.load(name, files, GAME).start("game");
      machine.tick();
      if (inferred.model() != null) {
        inferred.model().triggers().forEach(trigger -> machine.send(trigger.name()));
      }
      machine.tick();
      machine.tick();
      machine.frame(0.01);
    } catch (DefinitionException refusal) {
      requireExplained(refusal.problems());
    }
  }

  private static void requireExplained(List<Problem> problems) {
    if (problems.stream().noneMatch(Problem::isError)) {
      throw new AssertionError("refused without an error");
    }
    for (Problem problem : problems) {
      if (problem.line() < 1
          || problem.column() < 1
          || problem.remedy().isEmpty()
          || problem.toString().lines().count() != 4) {
        throw new AssertionError("badly reported: " + problem);
      }
    }
  }
}
