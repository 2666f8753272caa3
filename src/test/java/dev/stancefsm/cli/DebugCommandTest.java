package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.debugger.Client;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebugCommandTest {
  private static final Path DOOR = Path.of("definitions/door.yaml");

  @TempDir Path folder;

  @Test
  void aTakenPortIsAnErrorAndAnImpossibleOneIsWrongUsage() throws Exception {
    try (Debugging first = Debugging.start(DOOR)) {
      Cli second = Cli.run("debug", DOOR, "--no-open", "--port", first.address().getPort());
      assertEquals(1, second.status());
      assertTrue(second.err().contains("cannot listen on port"), second.err());
    }
    assertEquals(2, Cli.run("debug", DOOR, "--no-open", "--port", 70_000).status());
  }

  @Test
  void aFileThatCannotBeOpenedIsReported() throws Exception {
    assertEquals(1, Cli.run("debug", "missing.yaml", "--no-open").status());
    Cli newer =
        Cli.run(
            "debug", Files.writeString(folder.resolve("r"), "stance recording 99\n"), "--no-open");
    assertEquals(1, newer.status());
    assertTrue(newer.err().contains("99"), newer.err());
  }

  @Test
  void eachKindOfAnswerCanBeSetAndSaved() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("m.yaml"),
            """
            params: {least: 1}
            states:
              A:
                transitions:
                  - {to: [B, C], via: pick, when: near(5) and not near(2) and speed > least and on == 'ice'}
              B:
              C:
            """);
    try (Debugging debugging = Debugging.start(file)) {
      Client page = new Client(debugging.address(), "m.yaml");
      JsonNode answers = page.news().at("/inputs/answers");
      assertEquals(
          List.of("near(2)", "near(5)", "on", "pick", "speed"),
          answers.findValuesAsText("name").stream().sorted().toList());
      assertEquals(409, page.attempt("answer", "speed", "0,5").status());
      page.command("step");
      page.command("answer", "near(5)", "true");
      page.command("answer", "speed", "0.5");
      page.command("answer", "on", "ice");
      page.command("answer", "pick", "C");
      page.command("tune", "least", "0.25");
      page.command("step");
      assertEquals("C", page.news().at("/history/frames/2/entered/0").asText());

      String scenario = page.get("scenario").body();
      assertTrue(scenario.contains("in: C"), scenario);
      assertEquals(
          "1 passed, 0 failed",
          Cli.run("test", Files.writeString(folder.resolve("m.test.yaml"), scenario)).lastLine());
    }
  }

  @Test
  void aUsesParamsAreTunedAndWrittenAndItsSwitchesFollow() throws Exception {
    String text =
        """
  templates:
    watch:
      params: {range: 5, then: Calm}
      transitions: {to: then, when: near(range)}
  states:
    Guard: {extends: watch}
    Calm:
    Angry:
  """;
    Path file = Files.writeString(folder.resolve("m.yaml"), text);
    try (Debugging debugging = Debugging.start(file)) {
      Client page = new Client(debugging.address(), "m.yaml");
      page.command("step");
      page.command("answer", "near", "true");
      page.command("tune", "Guard.range", "7");
      page.command("tune", "Guard.then", "Angry");
      page.command("step");
      assertEquals("Angry", page.news().at("/history/frames/2/entered/0").asText());
      assertEquals(
          "1 passed, 0 failed",
          Cli.run(
                  "test",
                  Files.writeString(folder.resolve("m.test.yaml"), page.get("scenario").body()))
              .lastLine());
      page.command("write");
      assertEquals(
          text.replace("watch}", "watch, params: {range: 7, then: Angry}}"),
          Files.readString(file));
    }
  }

  @Test
  void anAnswerStaysWhileTheParamInItsQuestionIsTuned() throws Exception {
    String text =
        "params: {reach: 5}\nstates: {A: {transitions: {to: B, when: near(reach) and not near(1)}}, B: }";
    try (Debugging debugging = Debugging.start(Files.writeString(folder.resolve("m.yaml"), text))) {
      Client page = new Client(debugging.address(), "m.yaml");
      page.command("answer", "near(5)", "true");
      page.command("tune", "reach", "7");
      page.command("step");
      assertEquals("B", page.news().at("/history/frames/1/entered/0").asText());
      assertTrue(page.get("scenario").body().startsWith("# Warning: This sets"));
    }
  }

  @Test
  void aDurationIsWrittenIntoJsonWithComments() throws Exception {
    String text = "{\"params\": {\"wait\": 0.1 /* short */}, \"enter\": \"show(wait)\"}";
    Path file = Files.writeString(folder.resolve("m.jsonc"), text);
    try (Debugging debugging = Debugging.start(file)) {
      Client page = new Client(debugging.address(), "m.jsonc");
      page.command("tune", "wait", "150ms");
      page.command("write");
    }
    assertEquals(text.replace("0.1", "\"150ms\""), Files.readString(file));
  }

  @Test
  void aTickTellsOfSequencesDrawsAndPauses() throws Exception {
    String text =
        """
        timers:
          combo: {start: [low, high], within: 9 ticks, lasts: 2 ticks}
        states:
          A:
            paused: frozen
            transitions:
              - {to: B, when: combo, weight: 3}
              - {to: C, when: combo, weight: 1}
          B:
          C:
        """;
    try (Debugging debugging = Debugging.start(Files.writeString(folder.resolve("m.yaml"), text))) {
      Client page = new Client(debugging.address(), "m.yaml");
      page.command("answer", "low", "true");
      page.command("answer", "frozen", "true");
      page.command("step");
      page.command("answer", "high", "true");
      page.command("answer", "frozen", "false");
      page.command("step");
      JsonNode first = page.tick(1);
      assertEquals("yes", first.at("/timers/0/parts/0/parts/0/mark").asText());
      assertEquals("no", first.at("/timers/0/parts/1/parts/0/mark").asText());
      assertTrue(first.at("/pauses/0").asText().contains("frozen"), first.toString());
      JsonNode second = page.tick(2);
      assertTrue(second.at("/timers/0/words").asText().startsWith("starts afresh"));
      assertTrue(second.at("/transitions/0/reason").asText().contains("75%"), second.toString());
    }
  }

  @Test
  void aTickThatFailsPausesAndAMendedFilePlaysItAgain() throws Exception {
    String text = "triggers: [go]\ntransitions: {on: go, do: [%s]}\nstates: {A: }";
    Path file =
        Files.writeString(folder.resolve("m.yaml"), text.formatted("send(go), ".repeat(101)));
    try (Debugging debugging = Debugging.start(file)) {
      Client page = new Client(debugging.address(), "m.yaml");
      page.command("send", "go", "");
      page.command("play");
      Client.await("the pause", () -> page.news().at("/session/paused").asBoolean());
      assertTrue(page.tick(2).path("failure").asText().contains("10000 sends are waiting"));
      for (String command : List.of("play", "step", "send")) {
        assertTrue(page.attempt(command, "go", "").body().startsWith("Tick 2 failed. Restart"));
      }
      assertTrue(page.get("scenario").body().contains("since it fails"));

      Files.writeString(file, text.formatted("send(go)"));
      Client.await("the edit", () -> page.attempt("step", "", "").status() == 200);
      assertEquals(
          3,
          page.news().at("/history/frames").findValues("tick").stream()
              .mapToLong(JsonNode::asLong)
              .max()
              .orElseThrow());
    }
  }

  @Test
  void aParamKeepsItsType() throws Exception {
    Path file = Files.writeString(folder.resolve("m.yaml"), "params: {a: 1s}\nenter: show(a)");
    try (Debugging debugging = Debugging.start(file)) {
      Client page = new Client(debugging.address(), "m.yaml");
      page.command("tune", "a", "2s");
      assertEquals(409, page.attempt("tune", "a", "hi").status());
    }
  }
}
