package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.diagram.Folding;
import dev.stancefsm.internal.tools.diagram.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers the page's requests. */
final class Routes {
  private static final Pattern FILE = Pattern.compile("[a-z]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final int LONGEST_COMMAND = 1 << 16;
  private static final int MOST_FEEDS = 16;

  private final Session session;
  private final ObjectMapper json = new ObjectMapper();

  /** The threads that are feeding a page, oldest first. */
  private final Deque<Thread> feeders = new ArrayDeque<>();

  Routes(Session session) {
    this.session = session;
  }

  void serve(HttpExchange exchange, String route) throws IOException {
    String method = route.equals("command") ? "POST" : "GET";
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      exchange.sendResponseHeaders(405, -1);
      return;
    }
    try {
      switch (route) {
        case "events" -> feed(exchange);
        case "command" -> reply(exchange, 200, obey(command(exchange), watched(exchange)));
        case "tick" -> data(exchange, tick(watched(exchange), query(exchange, "index")));
        case "diagram" -> diagram(exchange);
        case "scenario" ->
            reply(
                exchange,
                200,
                watched(exchange).sandbox().scenario(!query(exchange, "params").equals("file")));
        case "diagram.css" -> send(exchange, 200, "text/css", Picture.style());
        default -> file(exchange, route.isEmpty() ? "index.html" : route);
      }
    } catch (Declined refusal) {
      reply(exchange, 409, String.valueOf(refusal.getMessage()));
    }
  }

  /** Does what one of the page's controls asks. Returns what to tell the user, mostly nothing. */
  private String obey(JsonNode request, WatchedMachine watched) throws Declined {
    String command = request.path("command").asText();
    String name = request.path("name").asText();
    String value = request.path("value").asText();
    long from = request.path("from").asLong(-1);
    boolean hasNoGame = watched.mode() == WatchedMachine.Mode.SANDBOX;
    session.pauseControl().heard(System.nanoTime());
    switch (command) {
      case "play" -> {
        if (hasNoGame) {
          watched.sandbox().play();
        } else {
          session.pauseControl().play();
        }
      }
      case "pause" -> session.pauseControl().pause();
      case "step" -> {
        if (hasNoGame) {
          watched.sandbox().step();
        } else {
          session.pauseControl().step();
        }
      }
      case "break" -> watched.breakOn(name, Boolean.parseBoolean(value));
      case "tune" -> watched.tuning().tune(name, value);
      case "revert" -> watched.tuning().revert();
      case "write" -> {
        return watched.tuning().write();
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

      case "restart" -> watched.sandbox().restart();
      default -> throw new Declined("There is no command " + Words.quote(command) + ".");
    }
    return "";
  }

  /** Draws the machine with the states whose ids are listed in {@code folded} as single boxes. */
  private void diagram(HttpExchange exchange) throws IOException, Declined {
    List<String> folded = List.of(query(exchange, "folded").split(",", -1));
    Folding folding = new Folding(state -> folded.contains(Integer.toString(state.id())));
    boolean across = Boolean.parseBoolean(query(exchange, "across"));
    Picture picture = Picture.of(watched(exchange).running(), folding, across);
    data(exchange, Map.of("svg", picture.unstyled(), "note", picture.note()));
  }

  private void feed(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    synchronized (feeders) {
      // A page that has stopped reading holds its thread in a write, which an interrupt ends.
      if (feeders.size() == MOST_FEEDS) {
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
      new EventStream(session, query(exchange, "machine"), interest)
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
    return TickView.of(session.replayer().explain(watched.history(), at), watched);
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
        reply(exchange, 404, "There is no such page.");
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
