package dev.stancefsm.cli;

import dev.stancefsm.internal.play.trace.Style;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** The result of running the command line in this JVM. */
public record Cli(int status, String out, String err) {
  public static Cli run(Object... arguments) {
    return typing("", arguments);
  }

  public static Cli typing(String input, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(new java.io.StringReader(input)),
            new PrintWriter(out),
            new PrintWriter(err),
            Style.PLAIN);
    int status =
        Main.run(terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Cli(
        status, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
  }

  public String lastLine() {
    return out.lines().reduce("", (earlier, later) -> later);
  }
}
