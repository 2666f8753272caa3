package dev.stancefsm.debugger;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.debugger.Browser;
import dev.stancefsm.internal.tools.debugger.Extension;
import dev.stancefsm.internal.tools.debugger.Server;
import dev.stancefsm.internal.tools.debugger.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Objects;

/**
 * Shows a running game's machines in a browser. For desktop JVMs.
 *
 * <pre>{@code
 * Debugger debugger = Debugger.start().attach("player", machine);
 * debugger.openBrowser();
 *
 * for (int due = clock.advance(frameSeconds); due > 0 && debugger.shouldTick(); due--) {
 *   machine.tick();
 *   physics.step();
 * }
 * }</pre>
 *
 * <p>Call {@link #attach}, {@link #detach}, {@link #shouldTick} and {@link #close} between ticks,
 * on the thread that ticks the machines. None of them waits for the browser. An attached machine is
 * recorded, within a {@linkplain #memoryBudget budget}; the others cost what they always did.
 *
 * <p>A number or a boolean that is changed in the page becomes that machine's {@linkplain
 * StateMachine#setParam(String, double) own} between two ticks. Changing a text param {@linkplain
 * StateMachine#migrate migrates} the machine, and a {@link dev.stancefsm.Snapshot} belongs to one
 * definition: a game that keeps some must make new ones when {@link StateMachine#definition()}
 * changes.
 */
public final class Debugger implements AutoCloseable {
  private final Session session;
  private final Server server;

  private Debugger(Session session, Server server) {
    this.session = session;
    this.server = server;
  }

  /** Starts on any free port, as {@link #start(int)} does. */
  public static Debugger start() {
    return start(0);
  }

  /**
   * Starts serving the page on the loopback address, and prints its address on standard output. Its
   * threads do not keep the JVM alive.
   *
   * @param port the port, or 0 for any free one
   * @throws UncheckedIOException if the port is taken
   * @throws UnsupportedOperationException if the runtime lacks the module {@code jdk.httpserver}
   */
  public static Debugger start(int port) {
    if (!Browser.canBeServed()) {
      throw new UnsupportedOperationException(Browser.CANNOT_BE_SERVED);
    }
    Session session = new Session();
    try {
      Debugger debugger = new Debugger(session, Server.start(session, Extension.NONE, port));
      System.out.println("Stance debugger: " + debugger.address());
      return debugger;
    } catch (IOException e) {
      throw new UncheckedIOException("the debugger cannot listen on port " + port, e);
    }
  }

  /**
   * Returns the page's address. It holds a secret: whoever has it can edit the machines' params.
   */
  public URI address() {
    return server.address();
  }

  /** Asks the desktop to open the page, without waiting. Returns false if it has no way to. */
  public boolean openBrowser() {
    return Browser.open(address());
  }

  /**
   * Lists a machine in the page, and keeps its ticks from now on. It takes the place of any machine
   * that had the name, such as the player before a respawn, and has that one's changed params at
   * once.
   */
  public Debugger attach(String name, StateMachine<?> machine) {
    session.attach(Objects.requireNonNull(name), machine);
    return this;
  }

  /**
   * Lets go of a machine, if it is attached. It keeps any params that were changed. Letting go of
   * the last one ends any pause.
   */
  public void detach(StateMachine<?> machine) {
    session.detach(Instance.of(machine));
  }

  /**
   * Returns whether the game should run its next tick: false while the page has it paused, but true
   * once for each press of Step. Ask once before each tick of the whole game, and skip the physics
   * too when the answer is no. A game that never asks can be watched and tuned, but not paused.
   */
  public boolean shouldTick() {
    return session.shouldTick();
  }

  /**
   * Sets the memory, 64,000,000 bytes at first, in which the ticks of all machines are kept. Each
   * gets an equal share, and loses its oldest ticks to stay within it. A machine needs about 25,000
   * bytes to keep any ticks at all, and takes that much even if its share is less.
   *
   * @throws IllegalArgumentException unless {@code bytes} is more than 0
   */
  public Debugger memoryBudget(long bytes) {
    if (bytes <= 0) {
      throw new IllegalArgumentException(
          "the debugger's memory budget is a number of bytes above 0, not " + bytes);
    }
    session.budget(bytes);
    return this;
  }

  /** Stops serving the page, lets go of every machine, and ends any pause. */
  @Override
  public void close() {
    server.close();
    session.close();
  }
}
