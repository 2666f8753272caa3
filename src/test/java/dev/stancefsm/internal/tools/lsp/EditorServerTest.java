package dev.stancefsm.internal.tools.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.internal.compile.load.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The server's life, and that no text at any place makes it fail. */
class EditorServerTest extends WithEditor {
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

  private List<String> copyShipped() throws IOException {
    List<String> files = new ArrayList<>();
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
