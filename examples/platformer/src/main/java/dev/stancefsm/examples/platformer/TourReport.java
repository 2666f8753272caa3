package dev.stancefsm.examples.platformer;

import dev.stancefsm.Listener;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.Tour;
import dev.stancefsm.examples.platformer.game.World;
import java.io.PrintStream;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Plays the tour, prints each transition, and judges whether it showed all that it should. */
final class TourReport {
  private final Session session;
  private final PrintStream out;
  private final Tour tour = new Tour();

  /** The states that the tour has still to enter, each after its machine's name. */
  private final Set<String> missed = new LinkedHashSet<>();

  private boolean playing = true;

  TourReport(Session session, PrintStream out) {
    this.session = session;
    this.out = out;
    World world = session.world();
    for (StateMachine<?> machine : world.machines) {
      String name = world.nameOf(machine);
      machine.addListener(TransitionLog.printing(line -> out.printf("%-14s %s%n", name, line)));
    }
    expect(world.hero.machine, state -> true);
    expect(world.sword.machine, state -> true);
    expect(world.flow.machine, state -> Set.of("Paused", "Playing").contains(state.name()));
    expect(world.guards.get(1).machine, state -> state.name().equals("Alerted"));
    expect(
        world.boss.machine,
        state -> state.path().startsWith("Phase") || state.name().equals("Dead"));
  }

  private <C> void expect(StateMachine<C> machine, Predicate<State> wanted) {
    String prefix = session.world().nameOf(machine) + ": ";
    machine.definition().states().stream()
        .filter(wanted)
        .forEach(state -> missed.add(prefix + state.path()));
    machine.activeStates().forEach(state -> missed.remove(prefix + state.path()));
    machine.addListener(
        new Listener<C>() {
          @Override
          public void onEnter(StateMachine<? extends C> entering, State state) {
            missed.remove(prefix + state.path());
          }
        });
  }

  /** Plays one frame, and returns whether there is more to play. */
  boolean frame(double seconds) {
    session.frame(seconds, this::pressKeys);
    return playing;
  }

  private boolean pressKeys() {
    playing = playing && tour.play(session);
    return playing;
  }

  /** Prints the verdict, and returns whether every expected state was entered. */
  boolean finish() {
    World world = session.world();
    out.printf(
        Locale.ROOT,
        "The tour %s at tick %d, at x = %.2f, y = %.2f.%n",
        tour.isOver() ? "ended" : "stopped short",
        world.tick(),
        world.hero.body.x,
        world.hero.body.y);
    out.println(
        missed.isEmpty()
            ? "It showed every state of the hero and the sword, an alert, the boss's phases and a pause."
            : "Never entered: " + missed);
    return missed.isEmpty();
  }
}
