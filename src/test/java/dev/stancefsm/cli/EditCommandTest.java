package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stancefsm.debugger.Client;
import dev.stancefsm.debugger.Debugger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The edits that the page asks for, and what the server will write. */
class EditCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String GUARD =
      """
      # A guard.
      initial: Patrol
      templates:
        attack:
          params: {damage: 4}   # light
          enter: strike(damage)
          transitions: {to: Patrol, after: 1s}

      states:
        Chase:   # runs
          transitions:
            - {to: Jab, when: near}
            - {to: Patrol, when: not sees}

        Patrol:
          transitions: {to: Chase, when: sees}

        Jab: {extends: attack}
      """;

  @TempDir Path around;
  private Path folder;
  private Debugging editor;

  @BeforeEach
  void open() throws Exception {
    folder = Files.createDirectory(around.toRealPath().resolve("game"));
    Files.writeString(folder.resolve("guard.yaml"), GUARD);
    Files.writeString(folder.resolve("elite.yaml"), "extends: guard.yaml\n");
    Files.writeString(folder.resolve("settings.yaml"), "volume: 3\n");
    Files.writeString(around.resolve("outer.yaml"), "params: {speed: 1}\nstates: {A: }\n");
    Files.writeString(folder.resolve("inner.yaml"), "extends: ../outer.yaml\n");
    editor = Debugging.start(folder);
  }

  @AfterEach
  void close() {
    editor.close();
  }

  /** Adds boxer.yaml, whose states are the rows of moves.csv over one template. */
  private void reopenWithBoxer(String template, String sheet) throws Exception {
    editor.close();
    Files.writeString(folder.resolve("moves.csv"), sheet);
    Files.writeString(
        folder.resolve("boxer.yaml"),
        "templates: {attack: " + template + "}\ntable: {file: moves.csv, extends: attack}\n");
    editor = Debugging.start(folder);
  }

  private Client.Reply ask(String machine, String command, Object... pairs) throws IOException {
    Map<String, Object> request = new HashMap<>(Map.of("command", command));
    for (int i = 0; i < pairs.length; i += 2) {
      request.put((String) pairs[i], pairs[i + 1]);
    }
    return new Client(editor.address(), machine).post("editor", request);
  }

  /** Returns the one text that an edit changes. */
  private String edit(String machine, String command, Object... pairs) throws IOException {
    Client.Reply reply = ask(machine, command, pairs);
    assertEquals(200, reply.status(), reply.body());
    JsonNode texts = JSON.readTree(reply.body()).get("texts");
    assertEquals(1, texts.size());
    return texts.elements().next().asText();
  }

  private static void refused(String why, Client.Reply reply) {
    assertEquals(409, reply.status(), reply.body());
    assertTrue(reply.body().contains(why), reply.body());
  }

  @Test
  void aClickOnAnOutdatedVerdictDoesNotShowAnothersPlay() throws Exception {
    Files.writeString(
        folder.resolve("guard.test.yaml"),
        "machine: guard.yaml\nrules: [{name: it chases, can_happen: in(Chase)}]\n");
    Client.await(
        "the play",
        () -> ask("guard.yaml", "show-play", "index", 0, "name", "it chases").status() == 200);

    refused("have changed", ask("guard.yaml", "show-play", "index", 0, "name", "it jabs"));
  }

  @Test
  void theGridSplitsASheetAsItsMachineDoes() throws Exception {
    String sheet = "name;damage;notes\nJab;4;quick, weak, safe, high, short, cheap, plus\n";
    reopenWithBoxer("{params: {damage: 1}}", sheet);

    assertEquals(
        sheet.replace(";4;", ";6;"),
        edit(
            "boxer.yaml",
            "cell",
            "file",
            folder.resolve("moves.csv").toString(),
            "row",
            1,
            "column",
            1,
            "value",
            "6"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"air airborne", "airborne air fair", "\"fair, air, airborne\""})
  void anEditOfOneTagInACellLeavesTheOthers(String tags) throws Exception {
    String sheet = "name,tags\nJab," + tags + "\n";
    reopenWithBoxer("{enter: strike}", sheet);

    List<Object> address = List.of("tags", tags.startsWith("air ") ? 0 : 1);
    assertEquals(
        sheet.replaceAll("\\bair\\b", "low"),
        edit(
            "boxer.yaml",
            "set",
            "state",
            "Jab",
            "address",
            address,
            "value",
            "low",
            "there",
            true));
  }

  @Test
  void eachEditChangesOnlyItsOwnTextAndWritesNothing() throws Exception {
    assertEquals(
        GUARD.replace("when: near}", "when: \"near(1, 2)\"}"),
        edit(
            "guard.yaml",
            "set",
            "state",
            "Chase",
            "address",
            List.of("transitions", 0, "when"),
            "value",
            "near(1, 2)"));
    assertEquals(
        GUARD.replace("initial: Patrol\n", ""), edit("guard.yaml", "initial", "state", "Chase"));
    assertEquals(
        GUARD.replace("Patrol", "Walk"),
        edit("guard.yaml", "rename-state", "state", "Patrol", "name", "Walk"));
    assertEquals(
        GUARD
            .replace("      - {to: Jab, when: near}\n", "")
            .replace("\n  Jab: {extends: attack}\n", ""),
        edit("guard.yaml", "delete", "state", "Jab"));
    assertEquals(GUARD, Files.readString(folder.resolve("guard.yaml")));
  }

  @Test
  void aTemplatesValueIsChangedThereOrOnlyHere() throws Exception {
    List<String> damage = List.of("params", "damage");
    assertEquals(
        GUARD.replace("damage: 4", "damage: 9"),
        edit("guard.yaml", "set", "state", "Jab", "address", damage, "value", "9", "there", true));
    assertEquals(
        GUARD.replace("attack}", "attack, params: {damage: 9}}"),
        edit("guard.yaml", "set", "state", "Jab", "address", damage, "value", "9"));
  }

  @Test
  void aVariantKeepsWhatItInherits() throws Exception {
    assertEquals(
        """
        extends: guard.yaml
        states:
          Patrol:
            transitions:
              - inherited
              - {to: Jab}
        """,
        edit("elite.yaml", "connect", "state", "Patrol", "to", "Jab"));
    assertEquals(
        "extends: guard.yaml\nstates:\n  Jab: removed\n",
        edit("elite.yaml", "delete", "state", "Jab"));
    refused("only there", ask("elite.yaml", "nest", "state", "Jab", "to", "Chase"));
  }

  @Test
  void aNestedStateIsStillWhereTheMachineStarts() throws Exception {
    Path nested =
        Files.writeString(
            folder.resolve("nested.yaml"),
            edit("guard.yaml", "nest", "state", "Patrol", "to", "Chase"));
    Files.writeString(
        folder.resolve("n.test.yaml"),
        "machine: nested.yaml\nscenarios: [{name: s, steps: [{ticks: 0, expect: {in: Chase.Patrol}}]}]");
    assertEquals(
        "1 passed, 0 failed",
        Cli.run("test", folder.resolve("n.test.yaml")).lastLine(),
        Files.readString(nested));
  }

  @Test
  void anEditThatWouldNotCompileIsRefusedWithItsReason() throws Exception {
    refused(
        "Patrl",
        ask(
            "guard.yaml",
            "set",
            "state",
            "Chase",
            "address",
            List.of("transitions", 0, "to"),
            "value",
            "Patrl"));
    refused("already", ask("guard.yaml", "add-state", "state", "", "name", "Jab"));
    refused("inside itself", ask("guard.yaml", "nest", "state", "Jab", "to", "Jab"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"blank", "jumper", "guard", "attacks"})
  void aStarterIsAMachine(String starter) throws Exception {
    assertEquals(200, ask("", "create", "name", "enemies/bat", "starter", starter).status());
    Cli check = Cli.run("check", "--strict", folder.resolve("enemies/bat.yaml"));
    assertEquals(0, check.status(), check.toString());
    refused("already", ask("", "create", "name", "enemies/bat", "starter", starter));
  }

  @Test
  void onlyStancesFilesInsideTheFolderAreWritten() throws Exception {
    Files.createSymbolicLink(folder.resolve("link"), around);
    for (String name :
        List.of("../new.yaml", "link/new.yaml", "link/outer.yaml", "run.sh", ".github/ci.yaml")) {
      assertEquals(
          409,
          ask("", "save", "file", folder + "/" + name, "text", "states: {B: }").status(),
          name);
    }
    refused(
        "not a definition",
        ask("", "save", "file", folder + "/settings.yaml", "base", "volume: 3\n", "text", ""));
    refused("not one of", ask("", "read", "file", folder + "/settings.yaml"));
    refused("outside", ask("", "create", "name", "../new", "starter", "blank"));
    refused(
        "outside",
        ask(
            "inner.yaml",
            "set",
            "state",
            "",
            "address",
            List.of("params", "speed"),
            "value",
            "2",
            "there",
            true));
    assertFalse(Files.exists(around.resolve("new.yaml")));
  }

  @Test
  void aSaveOverAChangeThatThePageHasNotSeenIsRefused() throws Exception {
    Path guard = Files.writeString(folder.resolve("guard.yaml"), GUARD + "  Theirs:\n");
    refused(
        "changed",
        ask("", "save", "file", guard.toString(), "base", GUARD, "text", GUARD + "  Mine:\n"));
    assertEquals(GUARD + "  Theirs:\n", Files.readString(guard));
  }

  @Test
  void aGamesDebuggerIsNoEditor() throws Exception {
    try (Debugger game = Debugger.start()) {
      Client.Reply reply =
          new Client(game.address(), "")
              .post("editor", Map.of("command", "create", "name", "x", "starter", "blank"));
      assertNotEquals(200, reply.status());
    }
  }
}
