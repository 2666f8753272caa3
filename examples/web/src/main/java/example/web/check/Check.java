package example.web.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import example.web.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Plays the cases here and in headless Chromium, and exits with 0 only if the two agree. */
public final class Check {
  private static final int MAX_SHOWN = 20;

  private Check() {}

  /** Takes the project's folder, the built site, and Chromium's command. */
  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]);
    Path site = Path.of(arguments[1]);
    Map<String, String> cases = Cases.gather(root);
    List<String> here = Transcript.of(cases);
    List<String> answer = inChromium(arguments[2], site, cases).lines().toList();
    List<String> there = answer.subList(1, answer.size());

    List<String> faults = new ArrayList<>();
    here.stream().filter(line -> line.contains(Transcript.FAILED)).forEach(faults::add);
    List<String> committed =
        Files.readAllLines(root.resolve(Cases.FIXTURES + "long-run.checksums"));
    for (String sums : committed) {
      if (!there.contains(Cases.LONG_RUN + ": " + sums)) {
        faults.add("the browser missed the committed checksums " + sums);
      }
    }
    if (!here.equals(there)) {
      faults.add("the browser said " + answer.get(0) + ", and differs from the JVM");
      faults.addAll(only("JVM     ", here, there));
      faults.addAll(only("browser ", there, here));
    }
    if (!faults.isEmpty()) {
      faults.forEach(System.out::println);
      System.exit(1);
    }
    long scenarios = here.stream().filter(line -> line.contains(": passed ")).count();
    System.out.println(
        "Chromium and the JVM agree on "
            + scenarios
            + " scenarios, the long run, snapshots, saves, numbers and error messages.");
    byte[] game = Files.readAllBytes(site.resolve("game.js"));
    System.out.println(
        "game.js is " + game.length / 1000 + " kB, or " + gzipped(game) / 1000 + " kB gzipped.");
    System.out.println("A tick of the hero takes " + answer.get(0) + " ns.");
  }

  private static List<String> only(String side, List<String> lines, List<String> others) {
    Set<String> only = new LinkedHashSet<>(lines);
    others.forEach(only::remove);
    return only.stream().limit(MAX_SHOWN).map(line -> side + line).toList();
  }

  private static String inChromium(String command, Path site, Map<String, String> cases)
      throws Exception {
    String bundle =
        cases.entrySet().stream()
            .map(file -> file.getKey() + "\0" + file.getValue())
            .collect(Collectors.joining("\0"));
    CompletableFuture<String> result = new CompletableFuture<>();
    HttpServer server = Server.serve(site, 0);
    server.createContext(
        "/cases", exchange -> Server.answer(exchange, "text/plain", bundle.getBytes(UTF_8)));
    server.createContext(
        "/result",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          Server.answer(exchange, "text/plain", new byte[1]);
          result.complete(body);
        });
    Path log = site.resolveSibling("chromium.log");
    Process chromium = null;
    try {
      chromium =
          new ProcessBuilder(
                  command,
                  "--headless",
                  "--no-sandbox",
                  "--disable-background-networking",
                  "--disable-dev-shm-usage",
                  "--enable-logging=stderr",
                  "--remote-debugging-port=0",
                  "--user-data-dir=" + Files.createTempDirectory(site.getParent(), "profile"),
                  Server.address(server) + "check.html")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      CompletableFuture.anyOf(result, chromium.onExit()).get(10, TimeUnit.MINUTES);
      return result.getNow("nothing before it exited (see " + log + ")");
    } finally {
      if (chromium != null) {
        chromium.descendants().forEach(ProcessHandle::destroy);
        chromium.destroy();
      }
      server.stop(0);
    }
  }

  private static int gzipped(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.size();
  }
}
