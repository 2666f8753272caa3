package dev.stancefsm.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.Callable;

/** Talks to a debugger that a test has started, as the page would. */
public record Client(URI address, String machine) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PATIENCE_MILLISECONDS = Integer.getInteger("patience", 30_000);

  public record Reply(int status, String head, String body) {}

  /** Waits until something holds. */
  public static void await(String what, Callable<Boolean> holds) throws Exception {
    long deadline = System.nanoTime() + PATIENCE_MILLISECONDS * 1_000_000L;
    while (!holds.call()) {
      assertTrue(System.nanoTime() < deadline, "gave up waiting for " + what);
      Thread.sleep(20);
    }
  }

  public Reply get(String route) throws IOException {
    return request("GET " + path(route), host(), "");
  }

  public JsonNode tick(long index) throws IOException {
    return JSON.readTree(request("GET " + path("tick") + "&index=" + index, host(), "").body());
  }

  public Reply attempt(String command, String name, String value) throws IOException {
    String body = JSON.writeValueAsString(Map.of("command", command, "name", name, "value", value));
    return request("POST " + path("command"), host(), body);
  }

  public void command(String command, String name, String value) throws IOException {
    Reply reply = attempt(command, name, value);
    assertEquals(200, reply.status(), reply.body());
  }

  /** Posts JSON to a route. */
  public Reply post(String route, Map<String, ?> body) throws IOException {
    return request("POST " + path(route), host(), JSON.writeValueAsString(body));
  }

  public void command(String command) throws IOException {
    command(command, "", "");
  }

  /** Returns the first event of a new connection, which tells everything. */
  public JsonNode news() throws IOException {
    try (Socket socket = listen()) {
      BufferedReader in =
          new BufferedReader(
              new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
      String event = in.lines().filter(line -> line.startsWith("data: ")).findFirst().orElseThrow();
      return JSON.readTree(event.substring("data: ".length()));
    }
  }

  Socket listen() throws IOException {
    return send("GET " + path("events"), host(), "");
  }

  String path(String route) {
    return address.getPath() + route + "?machine=" + machine;
  }

  String host() {
    return "Host: " + address.getAuthority();
  }

  Reply request(String start, String headers, String body) throws IOException {
    try (Socket socket = send(start, headers, body)) {
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
              .split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(reply[0].substring(9, 12)), reply[0], reply[1]);
    }
  }

  private Socket send(String start, String headers, String body) throws IOException {
    Socket socket = new Socket(address.getHost(), address.getPort());
    socket.setSoTimeout(PATIENCE_MILLISECONDS);
    int length = body.getBytes(StandardCharsets.UTF_8).length;
    String request =
        start + " HTTP/1.0\r\n" + headers + "\r\nContent-Length: " + length + "\r\n\r\n" + body;
    socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
    return socket;
  }
}
