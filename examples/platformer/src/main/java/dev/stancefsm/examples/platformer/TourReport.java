package dev.stancefsm.examples.platformer;

import dev.stancefsm.Listener;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.examples.platformer.game.Hero;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.Tour;
import dev.stancefsm.examples.platformer.game.World;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Plays the tour, prints each transition, and judges whether it showed the whole controller. */
final class TourReport {
  private final Session session;
  private final BooleanSupplier mayTick;
  private final PrintStream out;
  private final Tour tour = new Tour();
  private final Set<State> entered = new HashSet<>();
  private boolean playing = true;

  TourReport(Session session, BooleanSupplier mayTick, PrintStream out) {
    this.mayTick = mayTick;
    this.session = session;
    this.out = out;
    for (StateMachine<?> machine : session.world().machines) {
      String name = machine.definition().name();
      machine.addListener(TransitionLog.printing(line -> out.printf("%-21s %s%n", name, line)));
    }
    StateMachine<Hero> hero = session.world().hero.machine;
    entered.addAll(hero.activeStates());
    hero.addListener(
        new Listener<Hero>() {
          @Override
          public void onEnter(StateMachine<? extends Hero> machine, State state) {
            entered.add(state);
          }
        });
  }

  /** Plays one frame, and returns whether there is more to play. */
  boolean frame(double seconds) {
    session.frame(seconds, () -> mayTick.getAsBoolean() && pressKeys());
    return playing;
  }

  private boolean pressKeys() {
    playing = playing && tour.play(session);
    return playing;
  }

  /** Prints the verdict, and returns whether every state of the controller was entered. */
  boolean finish() {
    World world = session.world();
    List<State> missed = new ArrayList<>(world.hero.machine.definition().states());
    missed.removeAll(entered);
    out.printf(
        Locale.ROOT,
        "The tour %s at tick %d, at x = %.2f, y = %.2f.%n",
        tour.isOver() ? "ended" : "stopped short",
        world.tick(),
        world.hero.body.x,
        world.hero.body.y);
    out.println(
        missed.isEmpty()
            ? "Every state of the controller was entered."
            : "Never entered: " + missed);
    return missed.isEmpty();
  }
}
