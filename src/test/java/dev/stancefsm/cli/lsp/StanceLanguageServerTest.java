package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.internal.compile.load.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's life, and that no text at any place makes it fail. */
class StanceLanguageServerTest extends WithEditor {
  @Test
  void anOrderlyEndNeedsAShutdownFirst() throws IOException {
    editor.ask("shutdown", Map.of());
    assertEquals(
        -32600,
        editor
            .request("textDocument/documentSymbol", editor.about("a.yaml"))
            .at("/error/code")
            .asInt());
    editor.tell("exit", Map.of());
    assertTrue(editor.ended.join());
  }

  @ParameterizedTest
  @CsvSource({"shutdown, 0", "no/such, 1"})
  void theCommandPrintsOnlyTheProtocolAndOutlivesBadMessages(String method, int status)
      throws Exception {
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.stancefsm.cli.Main",
                "lsp",
                "--stdio")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream in = server.getOutputStream()) {
      for (String message :
          List.of(
              "{nonsense",
              "{'jsonrpc':'2.0','method':'textDocument/didOpen','params':{}}",
              "{'jsonrpc':'2.0','id':7,'method':'" + method + "'}",
              "{'jsonrpc':'2.0','method':'exit'}")) {
        in.write(
            ("Content-Length: " + message.length() + "\r\n\r\n" + message.replace('\'', '"'))
                .getBytes(StandardCharsets.UTF_8));
      }
      in.flush();
      String out = new String(server.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertTrue(
          out.matches("(Content-Length: \\d+\r\n\r\n\\{.*})+") && out.contains("\"id\":7"), out);
      assertEquals(status, server.waitFor());
    }
  }

  @Test
  void hangingUpIsNoOrderlyEnd() throws IOException {
    editor.close();
    assertFalse(editor.ended.join());
  }

  @Test
  void itOutlivesAnUnknownRequestAndAFileThatIsNowhere() throws IOException {
    assertEquals(-32601, editor.request("no/such", Map.of()).at("/error/code").asInt());
    Map<String, Object> at = editor.about("missing.yaml");
    at.put("position", Map.of("line", 99, "character", 99));
    assertTrue(editor.ask("textDocument/hover", at).isNull());
    editor.type("deep.yaml", "machine: m\nstates: " + "{[".repeat(5000));
    assertFalse(editor.problems("deep.yaml").isEmpty());
  }

  @Test
  void aWayToGetStuckIsSoughtOnlyOnASave() throws IOException {
    String text =
        """
        transitions: [{to: Enraged, after: 5s}, {to: Dead, when: beaten}]
        states: {Calm: {tick: swipe}, Enraged: {tick: smash}, Dead: {final: true}}
        """;
    editor.type("boss.yaml", text);
    assertEquals(List.of(), editor.problems("boss.yaml"));

    editor.save("boss.yaml", text);
    editor.tell("textDocument/didSave", editor.about("boss.yaml"));
    assertEquals(List.of("stuck Enraged"), editor.problems("boss.yaml"));
  }

  private List<String> copyShipped() throws IOException {
    List<String> files = new ArrayList<>();
    for (String sheet : List.of("fighter-moves.csv", "enemy-sentries.csv")) {
      editor.save(sheet, Files.readString(Path.of("definitions", sheet)));
    }
    for (Path path : Disk.list(Path.of("definitions"))) {
      files.add(Path.of("definitions").relativize(path).toString());
      editor.save(files.get(files.size() - 1), Files.readString(path));
    }
    return files;
  }

  @Test
  void theShippedFilesAreKnownAndHaveNoProblems() throws IOException {
    for (String file : copyShipped()) {
      editor.type(file, editor.text(file));
      assertEquals("[]", String.valueOf(editor.published(file)), file);
      editor.shut(file);
    }
  }

  @Test
  void anyShippedNameCanBeRenamedWithNoProblemLeft() throws IOException {
    List<String> files = copyShipped().stream().filter(Disk::isDefinition).toList();
    Random random = new Random(Long.getLong("seed", 1));
    for (int round = 0; round < Integer.getInteger("rounds", 20); round++) {
      String file = files.get(random.nextInt(files.size()));
      Map<String, Object> at = editor.type(file, editor.text(file));
      List<JsonNode> names =
          editor.ask("textDocument/documentSymbol", at).findValues("selectionRange");
      if (names.isEmpty()) {
        continue;
      }
      JsonNode end = names.get(random.nextInt(names.size())).get("end");
      at.put(
          "position",
          Map.of("line", end.get("line"), "character", end.get("character").asInt() - 1));
      at.put("newName", "other" + round);
      JsonNode edit = editor.ask("textDocument/rename", at);
      editor.apply(edit);
      assertEquals(List.of(), editor.allMessages(), edit::toString);
      for (Map.Entry<String, JsonNode> change : edit.get("changes").properties()) {
        String changed = editor.name(change.getKey());
        editor.save(changed, editor.text(changed));
        editor.shut(changed);
      }
    }
  }

  @Test
  void noRequestFailsAnywhereInADamagedFile() throws IOException {
    List<String> files = copyShipped();
    List<String> junk =
        List.of(
            "", "{", "[", "}", "\"", "'", ": ", "\n", "\r", "- ", "😀", "\\", ".", "(", "#", "&a ",
            "*a", "|", "\t", "\0", ", ");
    Random random = new Random(Long.getLong("seed", 1));
    for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
      String file = files.get(random.nextInt(files.size()));
      String whole = editor.text(file);
      int cut = random.nextInt(whole.length());
      String rest =
          whole.substring(
              Math.min(
                  whole.length(), cut + (round % 8 == 0 ? whole.length() : random.nextInt(12))));
      String text = whole.substring(0, cut) + junk.get(random.nextInt(junk.size())) + rest;
      editor.type(file, text);
      editor.ask("textDocument/semanticTokens/full", editor.about(file));
      editor.problems(file);
      for (int offset : List.of(cut, random.nextInt(text.length() + 1))) {
        Map<String, Object> at = editor.at(file, offset);
        for (String method :
            List.of("completion", "hover", "definition", "references", "codeAction")) {
          editor.ask("textDocument/" + method, at);
        }
        at.put("newName", "other");
        JsonNode renamed = editor.request("textDocument/rename", at);
        assertEquals(-32803, renamed.at("/error/code").asInt(-32803), renamed::toString);
      }
      editor.shut(file);
    }
  }
}
