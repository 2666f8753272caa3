package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.Instances;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.Map;

/** A definition, tied to the one machine that may be moved to it. Any thread may make one. */
sealed interface Tunable {
  Model model();

  /** Returns this definition with other values for some params. */
  Tunable withParams(Map<String, String> values) throws Declined;

  /** Moves the machine to this definition. Only for the thread that ticks it. */
  void install();

  /** A game's machine goes through the public API, so that it keeps the game's callbacks. */
  record OfGame<C>(StateMachine<C> machine, Definition<C> definition, Model model)
      implements Tunable {
    /** Takes the definition that a machine has now. */
    OfGame(StateMachine<C> machine) {
      this(machine, machine.definition(), Instances.of(machine).model());
    }

    @Override
    public Tunable withParams(Map<String, String> values) throws Declined {
      try {
        Definition<C> tuned = definition.withParams(values);
        // A definition's model is reached only through a machine, and creating one runs no game
        // code.
        return new OfGame<>(machine, tuned, Instances.of(tuned.create(machine.context())).model());
      } catch (DefinitionException wrong) {
        throw declined(wrong.problems());
      }
    }

    @Override
    public void install() {
      machine.migrate(definition);
    }
  }

  /** A machine that is played by the page or by a recording. */
  record WithoutGame(Instance machine, Executable executable) implements Tunable {
    @Override
    public Model model() {
      return executable.model();
    }

    @Override
    public Tunable withParams(Map<String, String> values) throws Declined {
      Compilation compiled = Compiler.compile(new Origin(model().origin().sources(), values), null);
      Model tuned = compiled.model();
      if (tuned == null) {
        throw declined(compiled.problems());
      }
      return new WithoutGame(machine, Executable.withoutGame(tuned));
    }

    @Override
    public void install() {
      Mapping.apply(Saved.of(machine), executable, machine);
    }
  }

  private static Declined declined(List<Problem> problems) {
    Problem first = problems.stream().filter(Problem::isError).findFirst().orElseThrow();
    return new Declined("That value does not fit: " + first.message() + ". " + first.remedy());
  }
}
