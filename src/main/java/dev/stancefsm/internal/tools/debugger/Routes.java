package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.stancefsm.internal.tools.diagram.Picture;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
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
        case "command" ->
            reply(
                exchange, 200, Commands.run(command(exchange), subject(exchange), session.pace()));
        case "tick" -> data(exchange, TickView.of(frame(exchange)));
        case "diagram" -> {
          Picture picture = subject(exchange).picture();
          data(exchange, Map.of("svg", picture.unstyled(), "note", picture.note()));
        }
        case "scenario" -> reply(exchange, 200, subject(exchange).sandbox().scenario());
        case "diagram.css" -> send(exchange, 200, "text/css", Picture.style());
        default -> file(exchange, route.isEmpty() ? "index.html" : route);
      }
    } catch (Refusal refusal) {
      reply(exchange, 409, String.valueOf(refusal.getMessage()));
    }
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
      new Feed(session, query(exchange, "machine")).run(exchange.getResponseBody(), json);
    } catch (InterruptedException ended) {
      Thread.currentThread().interrupt();
    } finally {
      synchronized (feeders) {
        feeders.remove(Thread.currentThread());
      }
    }
  }

  private JsonNode command(HttpExchange exchange) throws IOException, Refusal {
    try {
      return json.readTree(exchange.getRequestBody().readNBytes(LONGEST_COMMAND));
    } catch (JacksonException malformed) {
      throw new Refusal("The command is too long, or is not JSON.");
    }
  }

  private Subject subject(HttpExchange exchange) throws Refusal {
    Subject subject = session.find(query(exchange, "machine"));
    if (subject == null) {
      throw new Refusal("That machine is not attached.");
    }
    return subject;
  }

  private Frame frame(HttpExchange exchange) throws Refusal {
    String index = query(exchange, "index");
    Frame frame =
        index.matches("[0-9]{1,18}") ? subject(exchange).history().at(Long.parseLong(index)) : null;
    if (frame == null) {
      throw new Refusal("That tick is not kept.");
    }
    return frame;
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
