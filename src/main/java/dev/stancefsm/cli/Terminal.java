package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.problem.Problem;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's input and output, in UTF-8, and whether colour belongs in it. */
record Terminal(BufferedReader in, PrintWriter out, PrintWriter err, Style style) {
  static Terminal system() {
    boolean colour =
        isInteractive() && showsColour(System.getProperty("os.name", ""), System.getenv());
    return new Terminal(
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)),
        // System.out would hide a write that fails.
        writer(new FileOutputStream(FileDescriptor.out)),
        writer(System.err),
        new Style(colour));
  }

  /** Windows' classic console prints the codes as text, so there a terminal must name itself. */
  static boolean showsColour(String system, Map<String, String> environment) {
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"))
        && (!system.startsWith("Windows")
            || environment.containsKey("WT_SESSION")
            || environment.containsKey("TERM_PROGRAM")
            || "ON".equals(environment.get("ConEmuANSI")));
  }

  /** Java 22 to 24 give a console even when output is redirected, and have a method that tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isInteractive() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJava) {
      return true;
    }
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8)));
  }

  void print(String line) {
    out.println(line);
  }

  void print(List<String> lines) {
    lines.forEach(out::println);
  }

  /** Prints problems as part of a command's result. */
  void report(List<Problem> problems) {
    problems.forEach(problem -> out.println(style.problem(problem)));
  }

  /** Reads a definition with no game. Returns null after printing its errors on standard error. */
  @Nullable Model machine(String file) {
    Compilation compiled = Compiler.compile(file, Disk.DEFAULT, Map.of(), null);
    complain(compiled.problems());
    return compiled.model();
  }

  /** Prints problems that keep a command from its result. */
  void complain(List<Problem> problems) {
    problems.forEach(problem -> err.println(style.problem(problem)));
  }

  /** Prints an error after all output so far, and returns the exit status. */
  int fail(String message) {
    out.flush();
    err.println(style.bad(message));
    return Main.FAILED;
  }

  /** Prints a warning or a note after all output so far. */
  void warn(String message) {
    out.flush();
    err.println(style.notable(message));
    err.flush();
  }

  void flush() {
    out.flush();
    err.flush();
  }
}
