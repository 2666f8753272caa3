package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.run.recording.BadRecording;
import dev.stancefsm.internal.run.recording.EntryReader;
import dev.stancefsm.internal.tools.debugger.Browser;
import dev.stancefsm.internal.tools.debugger.Sandbox;
import dev.stancefsm.internal.tools.debugger.Server;
import dev.stancefsm.internal.tools.debugger.Session;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance debug}. It runs until it is interrupted. */
@Command(
    name = "debug",
    description = "Open a machine or a recording in the debugger, in a browser.")
final class DebugCommand extends Subcommand {
  @Parameters(paramLabel = "MACHINE", description = "A definition, or a recording.")
  String file = "";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Port.class,
      description = "The port on 127.0.0.1; 0, the default, takes any that is free.")
  int port;

  @Option(names = "--no-open", description = "Only print the address; do not open a browser.")
  boolean noOpen;

  @Override
  int run(Terminal terminal) {
    if (!Browser.canBeServed()) {
      terminal.err().println("error: " + Browser.CANNOT_BE_SERVED);
      return Main.FAILED;
    }
    Session session = new Session();
    if (isRecording()) {
      return openRecording(session, terminal) ? serve(session, null, terminal) : Main.FAILED;
    }
    Model machine = terminal.machine(file);
    return machine == null ? Main.FAILED : serve(session, Sandbox.open(machine, session), terminal);
  }

  private boolean isRecording() {
    try (InputStream in = Disk.DEFAULT.open(file)) {
      return EntryReader.isRecording(in);
    } catch (IOException reportedByTheLoader) {
      return false;
    }
  }

  private boolean openRecording(Session session, Terminal terminal) {
    try (InputStream in = Disk.DEFAULT.open(file)) {
      for (String warning : session.openRecording(new Player(in))) {
        terminal.warn(file + ": warning: " + warning);
      }
      return true;
    } catch (BadRecording | IOException bad) {
      terminal.fail(file + ": error: " + bad.getMessage());
      return false;
    }
  }

  private int serve(Session session, @Nullable Sandbox sandbox, Terminal terminal) {
    try (Server server = Server.start(session, port)) {
      announce(server, terminal);
      if (sandbox == null) {
        Thread.sleep(Long.MAX_VALUE);
      } else {
        sandbox.run();
      }
    } catch (IOException e) {
      terminal
          .err()
          .println(
              "error: cannot listen on port "
                  + port
                  + " ("
                  + e.getMessage()
                  + "). Leave out --port to take any free one.");
      return Main.FAILED;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Main.FINE;
  }

  private void announce(Server server, Terminal terminal) {
    terminal.out().println(server.address());
    terminal.flush();
    boolean opened = !noOpen && Browser.open(server.address());
    terminal
        .err()
        .println((opened ? "" : "Open that address in a browser. ") + "Ctrl+C stops the debugger.");
    terminal.flush();
  }

  static final class Port implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 65_535) {
        throw new CommandLine.TypeConversionException("a port is a number from 0 to 65535");
      }
      return Integer.valueOf(text);
    }
  }
}
