package dev.stancefsm.cli;

import dev.stancefsm.debugger.internal.Browser;
import dev.stancefsm.debugger.internal.Sandbox;
import dev.stancefsm.debugger.internal.Server;
import dev.stancefsm.debugger.internal.Session;
import dev.stancefsm.internal.model.MachineDef;
import java.io.IOException;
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
    MachineDef machine = terminal.machine(file);
    if (machine == null) {
      return Main.FAILED;
    }
    Session session = new Session();
    Sandbox sandbox = Sandbox.open(machine, session);
    try (Server server = Server.start(session, port)) {
      announce(server, terminal);
      sandbox.run();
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
