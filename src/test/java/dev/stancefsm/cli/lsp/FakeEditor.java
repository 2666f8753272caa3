package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An editor that speaks the protocol's bytes to a server, with no help from the server's library.
 */
final class FakeEditor implements AutoCloseable {
  /** Marks the cursor in a text. */
  static final String CURSOR = "‸";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private static final Map<String, Object> ABLE =
      Map.of(
          "workspace",
          Map.of("semanticTokens", Map.of("refreshSupport", true)),
          "textDocument",
          Map.of(
              "rename", Map.of("prepareSupport", true),
              "documentSymbol", Map.of("hierarchicalDocumentSymbolSupport", true),
              "codeAction", Map.of("codeActionLiteralSupport", Map.of())));

  /** Runs the checks that the server puts off. */
  volatile Executor behind = Runnable::run;

  /** The server's own requests. */
  final List<JsonNode> asked = new ArrayList<>();

  final Path root;
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  final JsonNode capabilities;
  private final OutputStream out;
  private final InputStream in;
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, JsonNode> published = new HashMap<>();
  private int id;

  FakeEditor(Path root) throws IOException {
    this(root, ABLE);
  }

  FakeEditor(Path folder, Map<String, Object> abilities) throws IOException {
    root = Files.createDirectories(folder.resolve("my game"));
    Pipe up = Pipe.open();
    Pipe down = Pipe.open();
    out = Channels.newOutputStream(up.sink());
    in = new BufferedInputStream(Channels.newInputStream(down.source()));
    new Thread(
            () ->
                ended.complete(
                    StanceLanguageServer.serve(
                        Channels.newInputStream(up.source()),
                        Channels.newOutputStream(down.sink()),
                        checks -> behind.execute(checks))))
        .start();
    capabilities =
        ask("initialize", Map.of("rootUri", root.toUri().toString(), "capabilities", abilities))
            .get("capabilities");
    tell("initialized", Map.of());
  }

  /** Hangs up. */
  @Override
  public void close() throws IOException {
    out.close();
  }

  void send(String body) throws IOException {
    byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
    out.write(("Content-Length: " + bytes.length + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
    out.write(bytes);
  }

  void tell(String method, Map<String, ?> params) throws IOException {
    send(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
  }

  /** Returns the whole response, and notes the problems that come before it. */
  JsonNode request(String method, Map<String, ?> params) throws IOException {
    Map<String, Object> request =
        new HashMap<>(Map.of("jsonrpc", "2.0", "id", ++id, "method", method));
    if (!params.isEmpty()) {
      request.put("params", params);
    }
    send(JSON.writeValueAsString(request));
    return assertTimeoutPreemptively(
        Duration.ofMinutes(2),
        () -> {
          JsonNode message = receive();
          for (; message.has("method"); message = receive()) {
            if (message.has("id")) {
              asked.add(message);
            } else {
              published.put(message.at("/params/uri").asText(), message.at("/params/diagnostics"));
            }
          }
          return message;
        });
  }

  private JsonNode receive() throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      header.append((char) in.read());
    }
    assertTrue(header.toString().matches("Content-Length: \\d+\r\n\r\n"), header::toString);
    return JSON.readTree(in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", ""))));
  }

  JsonNode ask(String method, Map<String, ?> params) throws IOException {
    JsonNode response = request(method, params);
    assertFalse(response.has("error"), () -> params + " gave " + response);
    return response.get("result");
  }

  String uri(String file) {
    return file.contains(":") ? file : root.resolve(file).toUri().toString();
  }

  String name(String uri) {
    return root.relativize(Path.of(URI.create(uri))).toString();
  }

  String text(String file) throws IOException {
    return texts.containsKey(file) ? texts.get(file) : Files.readString(root.resolve(file));
  }

  void save(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  /** Opens or replaces a file's text, and returns the parameters of a request at its cursor. */
  Map<String, Object> type(String file, String marked) throws IOException {
    String text = marked.replace(CURSOR, "");
    if (texts.put(file, text) == null) {
      tell(
          "textDocument/didOpen",
          Map.of(
              "textDocument",
              Map.of("uri", uri(file), "languageId", "yaml", "version", ++id, "text", text)));
    } else {
      change(file, List.of(Map.of("text", text)));
    }
    return at(file, Math.max(0, marked.indexOf(CURSOR)));
  }

  void change(String file, List<Map<String, ?>> changes) throws IOException {
    tell(
        "textDocument/didChange",
        Map.of(
            "textDocument", Map.of("uri", uri(file), "version", ++id), "contentChanges", changes));
  }

  void shut(String file) throws IOException {
    texts.remove(file);
    tell("textDocument/didClose", about(file));
  }

  Map<String, Object> about(String file) {
    return new HashMap<>(Map.of("textDocument", Map.of("uri", uri(file))));
  }

  Map<String, Object> at(String file, int offset) throws IOException {
    String[] lines = LINE_END.split(text(file).substring(0, offset), -1);
    Map<String, Object> params = about(file);
    Map<String, Integer> position =
        Map.of("line", lines.length - 1, "character", lines[lines.length - 1].length());
    params.putAll(
        Map.of(
            "position",
            position,
            "range",
            Map.of("start", position, "end", position),
            "context",
            Map.of("includeDeclaration", true, "diagnostics", List.of(), "triggerKind", 1)));
    return params;
  }

  private static int offset(String text, JsonNode position) {
    Matcher end = LINE_END.matcher(text);
    int start = 0;
    for (int line = 0; line < position.get("line").asInt(); line++) {
      assertTrue(end.find());
      start = end.end();
    }
    return start + position.get("character").asInt();
  }

  String covered(String file, JsonNode range) throws IOException {
    return text(file)
        .substring(offset(text(file), range.get("start")), offset(text(file), range.get("end")));
  }

  /** Returns a file's problems as last sent, or null if none ever were. */
  JsonNode published(String file) throws IOException {
    ask("textDocument/documentSymbol", about(file));
    return published.get(uri(file));
  }

  /** Returns what is said of all files. */
  List<String> allMessages() throws IOException {
    published("any.yaml");
    return published.values().stream()
        .flatMap(problems -> problems.findValuesAsText("message").stream())
        .toList();
  }

  /** Returns each problem as its code and the text that it covers. */
  List<String> problems(String file) throws IOException {
    List<String> problems = new ArrayList<>();
    JsonNode all = published(file);
    for (JsonNode problem : all == null ? JSON.createArrayNode() : all) {
      problems.add(problem.get("code").asText() + " " + covered(file, problem.get("range")));
    }
    return problems;
  }

  /** Returns locations as in {@code hero.yaml:3 Idle}. */
  List<String> places(JsonNode locations) throws IOException {
    List<String> places = new ArrayList<>();
    for (JsonNode location : locations) {
      String file = name(location.get("uri").asText());
      places.add(
          file
              + ":"
              + (location.at("/range/start/line").asInt() + 1)
              + " "
              + covered(file, location.get("range")));
    }
    return places;
  }

  void apply(JsonNode workspaceEdit) throws IOException {
    for (Map.Entry<String, JsonNode> change : workspaceEdit.get("changes").properties()) {
      apply(name(change.getKey()), change.getValue());
    }
  }

  void apply(String file, Iterable<JsonNode> edits) throws IOException {
    String old = text(file);
    List<JsonNode> sorted = new ArrayList<>();
    edits.forEach(sorted::add);
    sorted.sort(Comparator.comparingInt(edit -> offset(old, edit.at("/range/start"))));
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (JsonNode edit : sorted) {
      text.append(old, done, offset(old, edit.at("/range/start")))
          .append(edit.get("newText").asText());
      done = offset(old, edit.at("/range/end"));
    }
    type(file, text + old.substring(done));
  }
}
