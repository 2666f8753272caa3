package dev.stancefsm.internal.tools.debugger;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stancefsm.internal.run.reload.FileWatch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Listens on the loopback address, and lets through only requests from the debugger's own page. */
public final class Server implements AutoCloseable {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; connect-src 'self';"
          + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; style-src 'self'";
  private static final int TOKEN_BYTES = 16;
  private static final int MAX_THREADS = 64;

  private final HttpServer http;
  private final Routes routes;
  private final String prefix;
  private final Set<String> hosts;
  private final ExecutorService requests =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          30,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          daemons("stance-debugger"));
  private final ExecutorService poller =
      Executors.newSingleThreadExecutor(daemons("stance-debugger-files"));

  private Server(HttpServer http, Session session, Extension extension) {
    this.http = http;
    this.routes = new Routes(session, extension);
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    this.prefix = "/" + HexFormat.of().formatHex(token) + "/";
    int port = http.getAddress().getPort();
    String suffix = port == 80 ? "" : ":" + port;
    this.hosts = Set.of("127.0.0.1" + suffix, "localhost" + suffix);
  }

  public static Server start(Session session, Extension extension, int port) throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpServer http = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    Server server = new Server(http, session, extension);
    http.createContext("/", server::handle);
    http.setExecutor(server.requests);
    // The server's own thread is a daemon only if the thread that starts it is one.
    CompletableFuture.runAsync(http::start, server.poller).join();
    server.poller.execute(() -> poll(session));
    return server;
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + prefix);
  }

  @Override
  public void close() {
    poller.shutdownNow();
    requests.shutdownNow();
    http.stop(0);
  }

  /** Makes threads that let the game end without closing the debugger. */
  private static ThreadFactory daemons(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  private static void poll(Session session) {
    try {
      while (true) {
        session.poll();
        Thread.sleep(FileWatch.POLL_MILLIS);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Security-Policy", POLICY);
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Referrer-Policy", "same-origin");
      headers.set("Cache-Control", "no-store");
      String path = String.valueOf(exchange.getRequestURI().getRawPath());
      if (!isFromThisPage(exchange.getRequestHeaders())) {
        Routes.reply(exchange, 403, "The debugger answers only its own page.");
      } else if (hasToken(path)) {
        // The text editor writes its own style sheet, and shows the token to be allowed to.
        headers.set("Content-Security-Policy", POLICY + " 'nonce-" + prefix.replace("/", "") + "'");
        routes.serve(exchange, path.substring(prefix.length()));
      } else if (hasToken(path + "/")) {
        headers.set("Location", prefix);
        Routes.reply(exchange, 302, "The address ends in a slash.");
      } else {
        Routes.reply(exchange, 403, "Open the whole address that the debugger printed.");
      }
    }
  }

  /** Another Host is a foreign name that was made to lead here; another Origin, a foreign page. */
  private boolean isFromThisPage(Headers request) {
    String host = request.getFirst("Host");
    String origin = request.getFirst("Origin");
    return host != null
        && hosts.contains(host)
        && (origin == null || origin.equals("http://" + host));
  }

  private boolean hasToken(String path) {
    return path.length() >= prefix.length()
        && MessageDigest.isEqual(
            path.substring(0, prefix.length()).getBytes(StandardCharsets.UTF_8),
            prefix.getBytes(StandardCharsets.UTF_8));
  }
}
