package dev.stancefsm.cli;

import dev.stancefsm.debugger.Client;
import dev.stancefsm.internal.play.trace.Style;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * {@code stance debug} on a file or {@code stance edit} on a folder, running on a thread of this
 * JVM until it is closed.
 */
public record Debugging(Thread thread, URI address) implements AutoCloseable {
  public static Debugging start(Path file) throws Exception {
    return start(file, 0);
  }

  public static Debugging start(Path file, int port) throws Exception {
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(new StringReader("")),
            new PrintWriter(out),
            new PrintWriter(new StringWriter()),
            Style.PLAIN);
    String command = Files.isDirectory(file) ? "edit" : "debug";
    Thread thread =
        new Thread(
            () -> Main.run(terminal, command, file.toString(), "--port", "" + port, "--no-open"));
    thread.start();
    Client.await("the address", () -> out.toString().endsWith("\n"));
    return new Debugging(thread, URI.create(out.toString().strip()));
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
