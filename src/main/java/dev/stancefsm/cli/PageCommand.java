package dev.stancefsm.cli;

import dev.stancefsm.cli.edit.FolderServer;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.debugger.Browser;
import dev.stancefsm.internal.tools.debugger.Extension;
import dev.stancefsm.internal.tools.debugger.Server;
import dev.stancefsm.internal.tools.debugger.Session;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A command that serves the page until it is interrupted. */
abstract class PageCommand extends Subcommand {
  private static final int FIRST_USUAL_PORT = 20_000;
  private static final int USUAL_PORTS = 10_000;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Port.class,
      description =
          "The port on 127.0.0.1; 0 takes any that is free. By default, a folder has the same each time.")
  @Nullable Integer port;

  @Option(names = "--no-open", description = "Only print the address; do not open a browser.")
  boolean noOpen;

  @Override
  final int run(Terminal terminal) {
    return Browser.canBeServed()
        ? open(new Session(), terminal)
        : terminal.fail("error: " + Browser.CANNOT_BE_SERVED);
  }

  abstract int open(Session session, Terminal terminal);

  /** Serves a folder, with one of its files to begin with. */
  final int edit(Path folder, @Nullable Path file, Session session, Terminal terminal) {
    try (FolderServer editor = new FolderServer(folder, session)) {
      if (file != null) {
        editor.begin(file);
      }
      // A browser keeps unsaved text for each port, so after a restart it must find the same.
      return serve(
          session,
          editor,
          FIRST_USUAL_PORT + Math.floorMod(folder.toRealPath().toString().hashCode(), USUAL_PORTS),
          terminal);
    } catch (IOException unreadable) {
      return terminal.fail("error: cannot read the folder " + Words.quote(folder.toString()));
    }
  }

  final int serve(
      Session session, @Nullable FolderServer editor, int usualPort, Terminal terminal) {
    try (Server server = listen(session, editor == null ? Extension.NONE : editor, usualPort)) {
      terminal.out().println(server.address());
      terminal.flush();
      boolean opened = !noOpen && Browser.open(server.address());
      terminal
          .err()
          .println((opened ? "" : "Open that address in a browser. ") + "Ctrl+C stops it.");
      terminal.flush();
      if (editor == null) {
        Thread.sleep(Long.MAX_VALUE);
      } else {
        editor.run();
      }
    } catch (IOException e) {
      return terminal.fail(
          "error: cannot listen on port "
              + port
              + " ("
              + e.getMessage()
              + "). Leave out --port to take any free one.");
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Main.FINE;
  }

  private Server listen(Session session, Extension extension, int usualPort) throws IOException {
    try {
      return Server.start(session, extension, port != null ? port : usualPort);
    } catch (BindException taken) {
      if (port != null) {
        throw taken;
      }
      return Server.start(session, extension, 0);
    }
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
