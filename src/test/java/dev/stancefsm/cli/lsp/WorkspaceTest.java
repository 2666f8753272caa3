package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workspaces of every shape, and editors that can do more or less. */
class WorkspaceTest extends WithEditor {
  private static final String BASE =
      "states:\n  A: {transitions: {to: B, when: go}}\n  B: {final: true}\n";
  private static final String VARIANT = "extends: base.yaml\ntransitions: {to: B, when: hit}\n";

  @ParameterizedTest
  @ValueSource(strings = {"other", "my game/inner"})
  void aManifestStaysInItsRoot(String second) throws IOException {
    Files.createDirectories(folder.resolve(second));
    Files.writeString(folder.resolve(second).resolve("game.manifest.json"), MANIFEST);
    Map<String, String> added = Map.of("uri", folder.resolve(second).toUri().toString());
    editor.tell(
        "workspace/didChangeWorkspaceFolders",
        Map.of("event", Map.of("added", List.of(added), "removed", List.of())));
    String inSecond = folder.resolve(second).resolve("a.yaml").toUri().toString();
    editor.type("a.yaml", BASE);
    editor.type(inSecond, BASE);
    assertEquals(List.of(), editor.problems("a.yaml"));
    assertEquals(List.of("unknown-name go"), editor.problems(inSecond));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void behindASymbolicLinkFilesKeepTheEditorsNames() throws IOException {
    editor.close();
    editor = new FakeEditor(Files.createSymbolicLink(folder.resolve("link"), folder));
    editor.save("base.yaml", BASE.replace("B", "C"));
    editor.save("v.yaml", VARIANT);
    editor.type("base.yaml", editor.text("base.yaml"));
    assertEquals(List.of("unknown-state B"), editor.problems("v.yaml"));
    for (String name : List.of("v.yaml", folder.resolve("my game/v.yaml").toUri().toString())) {
      editor.type(name, VARIANT.replace("B", "C"));
      assertEquals(List.of(), editor.allMessages());
      editor.shut(name);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[old]", "a+b {c}^", "100% #1"})
  void aBaseIsFoundThoughTheEditorEscapesLittle(String name) throws IOException {
    editor.save(name + "/base.yaml", BASE);
    String uri = editor.root.toUri() + name + "/v.yaml";
    editor.type(uri, VARIANT);
    assertEquals("[]", String.valueOf(editor.published(uri)));
  }

  @Test
  void theEditedFileIsAnsweredBeforeItsVariantsAreChecked() throws IOException {
    Queue<Runnable> later = new ConcurrentLinkedQueue<>();
    editor.behind = later::add;
    for (int i = 0; i < 40; i++) {
      editor.save("v" + i + ".yaml", VARIANT);
    }
    String text = BASE.replace("B", "C").replace("go", "‸go") + "#".repeat(Workspace.AT_ONCE / 10);
    assertTrue(editor.ask("textDocument/hover", editor.type("base.yaml", text)).has("contents"));
    assertEquals("[]", String.valueOf(editor.published("base.yaml")));
    assertNull(editor.published("v0.yaml"));
    later.forEach(Runnable::run);
    assertEquals(40, editor.allMessages().size());
    editor.type("base.yaml", text.replace("C", "B"));
    editor.published("base.yaml");
    later.forEach(Runnable::run);
    assertEquals(List.of(), editor.allMessages());
  }

  @Test
  void aVariantIsColouredAgainWhenItsBaseChanges() throws IOException {
    editor.type("base.yaml", BASE);
    editor.type("v.yaml", VARIANT);
    editor.type("v.yaml", VARIANT + "\n");
    editor.published("v.yaml");
    assertEquals(List.of(), editor.asked);
    editor.type("base.yaml", BASE + "triggers: [hit]\n");
    editor.published("v.yaml");
    assertEquals("workspace/semanticTokens/refresh", editor.asked.get(0).get("method").asText());
  }

  @Test
  void anEditorGetsNothingThatItLacks() throws IOException {
    editor.close();
    Map<String, Object> edits = Map.of("changeAnnotationSupport", Map.of());
    editor =
        new FakeEditor(
            folder, Map.of("workspace", Map.of("applyEdit", true, "workspaceEdit", edits)));
    assertTrue(editor.capabilities.get("renameProvider").isBoolean());
    assertTrue(editor.capabilities.get("codeActionProvider").isBoolean());

    Map<String, Object> at = editor.type("a.yaml", "states: {‸Air: {states: {Fall: }}}");
    JsonNode symbols = editor.ask("textDocument/documentSymbol", at);
    assertEquals("Air", symbols.at("/1/containerName").asText());
    at.put("newName", "Sky");
    assertFalse(editor.ask("textDocument/rename", at).has("documentChanges"));

    at = editor.type("a.yaml", "states: {Fall: {transitions: {to: ‸Fal}}}");
    JsonNode fix = editor.ask("textDocument/codeAction", at).get(0);
    editor.ask(
        "workspace/executeCommand",
        Map.of("command", fix.get("command").asText(), "arguments", fix.get("arguments")));
    editor.apply(editor.asked.get(0).at("/params/edit"));
    assertEquals("states: {Fall: {transitions: {to: Fall}}}", editor.text("a.yaml"));
  }
}
