package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Listener;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Transition;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Plays random machines, to see that nothing which the analysis calls impossible ever happens. */
class SoundnessTest {
  private static final int MACHINES = Integer.getInteger("stance.machines", 200);

  private int deadTransitions;
  private int unreachableStates;

  @Test
  void whatIsCalledDeadNeverHappens() {
    for (int seed = 0; seed < MACHINES; seed++) {
      play(seed);
    }
    assertTrue(deadTransitions > MACHINES, "too few dead transitions: " + deadTransitions);
    assertTrue(unreachableStates > MACHINES / 2, "too few unreachable: " + unreachableStates);
  }

  private void play(int seed) {
    String text = Tangles.machine(seed, false);
    Registry<FickleGame> registry = FickleGame.registry(seed % 3 == 0);
    Definition<FickleGame> definition = FickleGame.load(text, registry);
    if (definition == null) {
      return;
    }
    Model machine = Checked.machine(text, FickleGame.catalog(registry));
    // With the params fixed, the analysis proves all that it proves otherwise, and more.
    DeadTransitions dead = new DeadTransitions(machine, Quantities.Params.FIXED);
    Reach reach = new Reach(machine, transition -> !dead.contains(transition));
    Set<Object> impossible = new HashSet<>();
    for (TransitionDef transition : machine.transitions()) {
      if (dead.contains(transition)) {
        deadTransitions++;
        impossible.add("line " + transition.position().line());
        transition.actions().stream()
            .map(ExprText::of)
            .filter(each -> each.matches("note\\(\\d\\d+\\)"))
            .forEach(impossible::add);
      }
    }
    for (StateDef state : machine.states()) {
      if (!reach.contains(state)) {
        unreachableStates++;
        impossible.add(state.path());
      }
    }
    for (Problem warning : definition.check()) {
      if (warning.code() == Code.SHADOWED_TRANSITION || warning.code() == Code.NEVER_HOLDS) {
        impossible.add("line " + warning.line());
      }
    }
    impossible.retainAll(happenings(definition, seed));
    assertEquals(Set.of(), impossible, "seed " + seed + "\n" + text);
  }

  private static Set<String> happenings(Definition<FickleGame> definition, int seed) {
    Set<String> seen = new HashSet<>();
    Listener<FickleGame> witness =
        new Listener<>() {
          @Override
          public void onEnter(StateMachine<? extends FickleGame> machine, State state) {
            seen.add(state.path());
          }

          @Override
          public void onTransition(
              StateMachine<? extends FickleGame> machine,
              Transition transition,
              State from,
              State to) {
            seen.add("line " + transition.line());
          }
        };
    for (int run = 0; run < 6; run++) {
      FickleGame game = new FickleGame(seed * 10L + run);
      StateMachine<FickleGame> machine = definition.create(game).seed(run).addListener(witness);
      machine.start();
      for (int tick = 0; tick < 100; tick++) {
        game.play(machine);
      }
      game.notes.stream()
          .filter(note -> note >= 10)
          .forEach(note -> seen.add("note(" + note.intValue() + ")"));
    }
    return seen;
  }
}
