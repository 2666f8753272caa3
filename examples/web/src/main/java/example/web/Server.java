package example.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Serves the built page to this computer. The page is static, so any web server would do. */
public final class Server {
  private static final int USUAL_PORT = 8080;
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

  private Server() {}

  /** Takes the folder to serve, and perhaps a port. */
  public static void main(String[] arguments) throws IOException {
    Path site = Path.of(arguments[0]);
    HttpServer server;
    try {
      server = serve(site, arguments.length > 1 ? Integer.parseInt(arguments[1]) : USUAL_PORT);
    } catch (BindException taken) {
      server = serve(site, 0);
    }
    System.out.println("Play at " + address(server) + " (Ctrl-C stops)");
  }

  public static String address(HttpServer server) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  public static HttpServer serve(Path site, int port) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), port), 0);
    server.createContext(
        "/",
        exchange -> {
          String name = exchange.getRequestURI().getPath().substring(1);
          name = name.isEmpty() ? "index.html" : name;
          if (name.matches("[\\w-]+\\.\\w+") && Files.isRegularFile(site.resolve(name))) {
            String type = TYPES.getOrDefault(name.substring(name.indexOf('.') + 1), "text/plain");
            answer(exchange, type, Files.readAllBytes(site.resolve(name)));
          } else {
            exchange.sendResponseHeaders(404, -1);
            exchange.close();
          }
        });
    server.start();
    return server;
  }

  public static void answer(HttpExchange exchange, String type, byte[] body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
      exchange.getResponseHeaders().set("Cache-Control", "no-store");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
