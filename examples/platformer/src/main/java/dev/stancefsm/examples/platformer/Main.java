package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.StateMachine;
import dev.stancefsm.debugger.Debugger;
import dev.stancefsm.examples.platformer.game.Cast;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.World;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** Starts the platformer. Exit status: 0 fine, 1 an error or a failed tour, 2 wrong usage. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(System.out, System.err, arguments));
  }

  static int run(PrintStream out, PrintStream err, String... arguments) {
    Options options;
    try {
      options = Options.parse(arguments);
    } catch (IllegalArgumentException wrong) {
      err.println(wrong.getMessage());
      err.println(Options.USAGE);
      return 2;
    }
    if (options.help()) {
      out.println(Options.USAGE);
      return 0;
    }
    try (Cast cast = new Cast(options.definitions())) {
      if (cast.errors().isEmpty()) {
        return play(new Session(cast), options, out) ? 0 : 1;
      }
      cast.errors().forEach(err::println);
    } catch (DefinitionException | IllegalArgumentException unusable) {
      // The second is a name that the game looks up and a file does not have.
      err.println(unusable.getMessage());
    } catch (UncheckedIOException failure) {
      err.println(failure.getMessage() + ": " + failure.getCause());
    } catch (GdxRuntimeException failure) {
      err.println("The window failed: " + failure.getMessage());
      err.println("With no display, use --tour alone, or start this under xvfb-run.");
    }
    return 1;
  }

  private static boolean play(Session session, Options options, PrintStream out) {
    if (options.debug()) {
      attachDebugger(session);
    }
    if (!options.tour()) {
      Window.open(() -> new PlayWindow(session));
      return true;
    }
    TourReport tour = new TourReport(session, out);
    if (options.needsWindow()) {
      Window.open(() -> new TourWindow(session, tour, options));
    } else {
      boolean playing = true;
      while (playing) {
        playing = tour.frame(1.0 / World.TICK_RATE);
      }
    }
    return tour.finish();
  }

  /** Only this path needs the tools' libraries. */
  private static void attachDebugger(Session session) {
    World world = session.world();
    Debugger debugger = Debugger.start();
    for (StateMachine<?> machine : world.machines) {
      debugger.attach(world.nameOf(machine), machine);
    }
    debugger.openBrowser();
    session.obey(debugger::shouldTick);
  }
}
