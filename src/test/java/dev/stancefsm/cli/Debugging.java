package dev.stancefsm.cli;

import dev.stancefsm.debugger.Client;
import dev.stancefsm.internal.play.trace.Style;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;

/** {@code stance debug}, running on a thread of this JVM until it is closed. */
public record Debugging(Thread thread, URI address) implements AutoCloseable {
  public static Debugging start(Path file) throws Exception {
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(new StringReader("")),
            new PrintWriter(out),
            new PrintWriter(new StringWriter()),
            Style.PLAIN);
    Thread thread =
        new Thread(() -> Main.run(terminal, "debug", file.toString(), "--port", "0", "--no-open"));
    thread.start();
    Client.await("the address", () -> out.toString().endsWith("\n"));
    return new Debugging(thread, URI.create(out.toString().strip()));
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
