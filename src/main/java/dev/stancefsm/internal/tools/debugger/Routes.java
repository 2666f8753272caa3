package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.tools.diagram.Drawing;
import dev.stancefsm.internal.tools.diagram.Folding;
import dev.stancefsm.internal.tools.diagram.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers the page's requests. */
final class Routes {
  private static final Pattern FILE = Pattern.compile("[a-z]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final int LONGEST_COMMAND = 64 << 20;

  private static final String NOT_BUILT =
      "This build of Stance has no page, which takes Node.js 20 or newer and npm to build. Install them, delete the folder target/quick, and run the command again.";
  private static final int MAX_FEEDS = 16;

  private final Session session;
  private final ObjectMapper json = new ObjectMapper();

  /** The threads that are feeding a page, oldest first. */
  private final Deque<Thread> feeders = new ArrayDeque<>();

  private final Extension extension;

  /** The last drawing of each machine that a page shows, which the next is to resemble. */
  private final Map<WatchedMachine, Drawn> drawn = Collections.synchronizedMap(new WeakHashMap<>());

  private record Drawn(Set<String> folded, Drawing drawing) {}

  Routes(Session session, Extension extension) {
    this.extension = extension;
    this.session = session;
  }

  void serve(HttpExchange exchange, String route) throws IOException {
    String method = List.of("command", "diagram", "editor").contains(route) ? "POST" : "GET";
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      exchange.sendResponseHeaders(405, -1);
      return;
    }
    try {
      switch (route) {
        case "events" -> feed(exchange);
        case "command" -> reply(exchange, 200, obey(command(exchange), exchange));
        case "editor" ->
            data(exchange, extension.answer(query(exchange, "machine"), command(exchange)));
        case "tick" -> data(exchange, tick(watched(exchange), query(exchange, "index")));
        case "diagram" -> data(exchange, diagram(watched(exchange), command(exchange)));
        case "scenario" ->
            reply(
                exchange,
                200,
                watched(exchange).sandbox().scenario(!query(exchange, "params").equals("file")));

        default -> file(exchange, route.isEmpty() ? "index.html" : route);
      }
    } catch (Declined | EditRefused refusal) {
      reply(exchange, 409, String.valueOf(refusal.getMessage()));
    }
  }

  /** Does what one of the page's controls asks. Returns what to tell the user, mostly nothing. */
  private String obey(JsonNode request, HttpExchange exchange) throws Declined {
    String command = request.path("command").asText();
    PauseControl pause = session.pauseControl();
    pause.heard(System.nanoTime());
    WatchedMachine named = session.find(query(exchange, "machine"));
    // A game is paused as a whole, also while the page's machine is gone.
    Sandbox own = named == null ? null : named.ownSandbox().orElse(null);
    if (command.equals("pause")) {
      pause.pause();
    } else if (command.equals("play")) {
      if (own != null) {
        own.play();
      } else {
        pause.play();
      }
    } else if (command.equals("step")) {
      if (own != null) {
        own.step();
      } else {
        pause.step();
      }
    } else {
      return change(command, request, watched(exchange));
    }
    return "";
  }

  private String change(String command, JsonNode request, WatchedMachine watched) throws Declined {
    String name = request.path("name").asText();
    String value = request.path("value").asText();
    long from = request.path("from").asLong(-1);
    switch (command) {
      case "break", "break-when" ->
          watched.breakOn(name, command.equals("break-when"), Boolean.parseBoolean(value));
      case "tune", "revert", "write" -> {
        Sandbox.Retuning change =
            tuning ->
                switch (command) {
                  case "tune" -> tuning.tune(name, value);
                  case "revert" -> tuning.revert();
                  default -> tuning.write(extension::mayWrite);
                };
        return watched.ownSandbox().isPresent()
            ? watched.sandbox().retune(change)
            : change.run(watched.tuning());
      }
      case "answer" -> {
        return watched.sandbox().answer(name, value, from);
      }
      case "send" -> {
        Map<String, String> fields = new LinkedHashMap<>();
        request
            .path("fields")
            .fieldNames()
            .forEachRemaining(
                field -> fields.put(field, request.path("fields").path(field).asText()));
        return watched.sandbox().send(name, fields, from);
      }
      case "move" ->
          watched.sandbox().move(request.path("input").asInt(), request.path("tick").asLong(-1));
      case "restart" -> watched.sandbox().restart();
      default -> throw new Declined("There is no command " + Words.quote(command) + ".");
    }
    return "";
  }

  /**
   * Draws a machine with some states folded: like the last drawing if it may, or else to suit a
   * pane's shape.
   */
  private Drawing diagram(WatchedMachine watched, JsonNode request) {
    Set<String> folded = new HashSet<>();
    request.path("folded").forEach(path -> folded.add(path.asText()));
    Drawn last = drawn.get(watched);
    Drawing drawing =
        Picture.draw(
            watched.running(),
            new Folding(state -> folded.contains(state.path())),
            request.path("aspect").asDouble(1),
            last != null && request.path("keep").asBoolean() && last.folded().equals(folded)
                ? last.drawing()
                : null,
            Views::key);
    drawn.put(watched, new Drawn(folded, drawing));
    return drawing;
  }

  private void feed(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    synchronized (feeders) {
      // A page that has stopped reading holds its thread in a write, which an interrupt ends.
      if (feeders.size() == MAX_FEEDS) {
        feeders.removeFirst().interrupt();
      }
      feeders.add(Thread.currentThread());
    }
    try {
      EventStream.Interest interest =
          switch (query(exchange, "interest")) {
            case "named" -> EventStream.Interest.NAMED;
            case "none" -> EventStream.Interest.NONE;
            default -> EventStream.Interest.ANY;
          };
      new EventStream(session, extension, query(exchange, "machine"), interest)
          .run(exchange.getResponseBody(), json);
    } catch (InterruptedException ended) {
      Thread.currentThread().interrupt();
    } finally {
      synchronized (feeders) {
        feeders.remove(Thread.currentThread());
      }
    }
  }

  private JsonNode command(HttpExchange exchange) throws IOException, Declined {
    try {
      return json.readTree(exchange.getRequestBody().readNBytes(LONGEST_COMMAND));
    } catch (JacksonException malformed) {
      throw new Declined("The command is too long, or is not JSON.");
    }
  }

  private WatchedMachine watched(HttpExchange exchange) throws Declined {
    WatchedMachine watched = session.find(query(exchange, "machine"));
    if (watched == null) {
      throw new Declined("That machine is not attached.");
    }
    return watched;
  }

  private TickView tick(WatchedMachine watched, String index) throws Declined {
    long at = index.matches("[0-9]{1,18}") ? Long.parseLong(index) : -1;
    synchronized (watched.lock()) {
      return TickView.of(session.replayer().explain(watched.history(), at), at, watched);
    }
  }

  private static String query(HttpExchange exchange, String key) {
    for (String pair : String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1)) {
      if (pair.startsWith(key + "=")) {
        return URLDecoder.decode(pair.substring(key.length() + 1), StandardCharsets.UTF_8);
      }
    }
    return "";
  }

  private static void file(HttpExchange exchange, String name) throws IOException {
    Matcher file = FILE.matcher(name);
    try (InputStream in =
        file.matches()
            ? Routes.class.getResourceAsStream("/dev/stancefsm/debugger/" + name)
            : null) {
      if (in == null) {
        reply(exchange, 404, name.equals("index.html") ? NOT_BUILT : "There is no such page.");
      } else {
        String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        send(exchange, 200, TYPES.getOrDefault(file.group(1), "text/plain"), text);
      }
    }
  }

  private void data(HttpExchange exchange, Object value) throws IOException {
    send(exchange, 200, "application/json", json.writeValueAsString(value));
  }

  static void reply(HttpExchange exchange, int status, String text) throws IOException {
    send(exchange, status, "text/plain", text);
  }

  private static void send(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] body =
        exchange.getRequestMethod().equals("HEAD")
            ? new byte[0]
            : text.getBytes(StandardCharsets.UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    if (body.length > 0) {
      exchange.getResponseBody().write(body);
    }
  }
}
