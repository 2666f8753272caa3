package dev.stancefsm.fuzz;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.FileSource;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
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
    Problems inferred = new Problems();
    if (Machines.read(name, files::open, Map.of(), null, inferred) == null) {
      requireExplained(inferred.list());
    }
    try {
      StateMachine<Object> machine = Definition.load(name, files, GAME).start("game");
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
