package dev.stancefsm.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Times the language server from outside, on a file of 1,000 lines. It needs only the JDK, and its
 * arguments are the command that starts the server. See docs/performance.md.
 */
public final class EditorLatency {
  private static final int STATES = 124;
  private static final int ROUNDS = 100;
  private static final int VARIANTS = 1000;
  private static final String HEAD =
      """
      machine: long
      params: {wait: 0.2s}
      vars: {count: 0}
      triggers: [hit]
      timers: {grace: {start: hit, lasts: 6 ticks}}
      conditions: {ready: grounded and not grace}
      states:
      """;
  private static final String STATE =
      """
        S%1$d:
          enter: [count += 1, play('clip%1$d')]
          tick: move(speed * %1$d)
          exit: stop
          transitions:
            - {to: S%2$d, after: wait, when: ready and speed > %1$d}
            - {to: S%3$d, on: hit, when: count > %1$d}
            - {to: S0, after: 2s, when: not grounded}
      """;

  private final Process server;
  private final InputStream in;
  private final OutputStream out;
  private final String document;
  private final String text;
  private int id;

  private EditorLatency(Process server, Path folder) {
    this.server = server;
    this.in = server.getInputStream();
    this.out = server.getOutputStream();
    this.document = "\"textDocument\":{\"uri\":\"" + folder.resolve("long.yaml").toUri() + "\"";
    StringBuilder lines = new StringBuilder(HEAD);
    for (int i = 0; i < STATES; i++) {
      lines.append(STATE.formatted(i, (i + 1) % STATES, (i + 7) % STATES));
    }
    this.text = lines.toString().replace("\n", "\\n");
  }

  public static void main(String[] command) throws IOException {
    Path folder = Files.createTempDirectory("stance");
    Process server =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      new EditorLatency(server, folder).run(folder);
    } finally {
      server.destroy();
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  private void run(Path folder) throws IOException {
    send("initialize", "\"capabilities\":{}", true);
    await("capabilities");
    send(
        "textDocument/didOpen",
        document + ",\"languageId\":\"yaml\",\"version\":0,\"text\":\"" + text + "\"}",
        false);
    await("publishDiagnostics");
    System.out.printf(
        "%-42s %8s %8s %8s%n", "Milliseconds from an edit to", "median", "95%", "CPU");
    // With no errors, the checker's whole analysis runs too, so this is the slowest case.
    measure(
        "problems, with the checker's warnings",
        round -> "  Lost" + round + ": {}",
        "unreachable-state",
        "");
    measure(
        "problems and completion, half typed",
        round -> "  Half" + round + ": {transitions: {when: gro",
        "\"grounded\"",
        "completion");

    for (int i = 0; i < VARIANTS; i++) {
      Files.writeString(
          folder.resolve("variant" + i + ".yaml"),
          "extends: long.yaml\nparams: {wait: " + i + "s}");
    }
    send("textDocument/didSave", document + "}", false);
    measure(
        "a hover, with 1,000 variants",
        round -> "  Lost" + round + ":\\n    transitions:\\n    - to: S0\\n      after: wait",
        "ticks",
        "hover");
    long start = System.nanoTime();
    send(
        "textDocument/rename",
        document + "},\"position\":{\"line\":1,\"character\":10},\"newName\":\"delay\"",
        true);
    if (await("\"id\":" + id + ",").split("variant\\d+\\.yaml").length != VARIANTS + 1) {
      throw new IllegalStateException("The rename misses a variant.");
    }
    System.out.printf("A rename in all the variants: %.1f s%n", (System.nanoTime() - start) / 1e9);
  }

  /**
   * Rewrites the file's end again and again, and makes the given request there, if any. The first
   * half of the rounds only warms the server.
   */
  private void measure(String title, IntFunction<String> lastLine, String expected, String request)
      throws IOException {
    double[] times = new double[ROUNDS];
    long cpu = 0;
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      String line = lastLine.apply(round + ROUNDS);
      cpu = round == 0 ? cpuNanos() : cpu;
      long start = System.nanoTime();
      send(
          "textDocument/didChange",
          document
              + ",\"version\":"
              + ++id
              + "},\"contentChanges\":[{\"text\":\""
              + text
              + line
              + "\"}]",
          false);
      if (!request.isEmpty()) {
        String[] lines = line.split("\\\\n", -1);
        send(
            "textDocument/" + request,
            "%s},\"position\":{\"line\":%d,\"character\":%d}"
                .formatted(document, 998 + lines.length, lines[lines.length - 1].length()),
            true);
      }
      if (!await(request.isEmpty() ? "publishDiagnostics" : "\"result\"").contains(expected)) {
        throw new IllegalStateException("The answer lacks " + expected);
      }
      times[Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(times);
    System.out.printf(
        "%-42s %8.1f %8.1f %8.1f%n",
        title, times[ROUNDS / 2], times[ROUNDS * 95 / 100], (cpuNanos() - cpu) / 1e6 / ROUNDS);
  }

  /** Counts all the server's threads, those that compile and collect garbage too. */
  private long cpuNanos() {
    return server.info().totalCpuDuration().orElseThrow().toNanos();
  }

  private void send(String method, String params, boolean isRequest) throws IOException {
    String number = isRequest ? "\"id\":" + ++id + "," : "";
    byte[] body =
        ("{\"jsonrpc\":\"2.0\","
                + number
                + "\"method\":\""
                + method
                + "\",\"params\":{"
                + params
                + "}}")
            .getBytes(StandardCharsets.UTF_8);
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
    out.write(body);
    out.flush();
  }

  /** Returns the next message that holds some text. */
  private String await(String mark) throws IOException {
    while (true) {
      StringBuilder header = new StringBuilder();
      while (header.indexOf("\r\n\r\n") < 0) {
        int next = in.read();
        if (next < 0) {
          throw new IOException("The server has ended.");
        }
        header.append((char) next);
      }
      int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
      String message = new String(in.readNBytes(length), StandardCharsets.UTF_8);
      if (message.contains(mark)) {
        return message;
      }
    }
  }
}
