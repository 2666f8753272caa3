package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.play.trace.Style;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A command reports no success that did not happen. */
class NoFalseSuccessTest {
  private static final String MACHINE = "machine: {states: {Idle: }}\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static void assertSays(int status, String words, Cli cli) {
    assertEquals(status, cli.status(), cli::toString);
    assertTrue((cli.out() + cli.err()).contains(words), cli::toString);
  }

  @Test
  void aMachineInsideAScenarioFileGetsItsWarnings() throws IOException {
    Path file =
        write(
            "a.test.yaml",
            "machine: {states: {Idle: , Lost: }}\nscenarios: [{steps: [{expect: {in: Idle}}]}]");
    assertSays(1, "[unreachable-state]", Cli.run("check", "--strict", file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{in: []}", "{not_in: []}", "{that: []}", "{in: Idle, that: []}"})
  void anEmptyExpectationIsAnError(String expect) throws IOException {
    Path file = write("a.test.yaml", MACHINE + "scenarios: [{steps: [{expect: " + expect + "}]}]");
    assertSays(1, "[missing-value]", Cli.run("test", file));
  }

  @Test
  void aScenarioThatExpectsNothingDoesNotPass() throws IOException {
    String idle = MACHINE + "scenarios:\n- steps: [{ticks: 2}]\n";
    assertSays(
        1, "0 passed, 0 failed, 1 with no 'expect'", Cli.run("test", write("a.test.yaml", idle)));
    Path both = write("b.test.yaml", idle + "- steps: [{expect: {actions: []}}]");
    assertSays(0, "1 passed, 0 failed, 1 with no 'expect'", Cli.run("test", both));
  }

  @ParameterizedTest
  @ValueSource(strings = {"graph", "minimize", "check"})
  void outputThatIsLostIsAFailure(String command) throws IOException {
    Writer full = Writer.nullWriter();
    full.close();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(new StringReader("")),
            new PrintWriter(full),
            new PrintWriter(err),
            Style.PLAIN);
    assertEquals(1, Main.run(terminal, command, write("a.yaml", "states: {Idle: }").toString()));
    assertTrue(err.toString().contains("cannot write the output"), err::toString);
  }

  @Test
  void aWriteThatFailsLeavesTheOldFilesAndNoOthers() throws IOException {
    Path old = write("a.txt", "old");
    Map<Path, String> texts =
        new TreeMap<>(Map.of(old, "new", folder.resolve("b.txt"), "cannot be encoded: \ud800"));
    assertThrows(IOException.class, () -> AtomicFiles.write(texts, true));
    assertEquals("old", Files.readString(old));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(old), files.toList());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Linux      | TERM       | xterm | true
          Linux      | TERM       | dumb  | false
          Linux      | NO_COLOR   | 1     | false
          Windows 10 | PROMPT     | $P$G  | false
          Windows 11 | WT_SESSION | 1     | true
          """)
  void colourNeedsATerminalThatShowsIt(String system, String name, String value, boolean shown) {
    assertEquals(shown, Terminal.showsColour(system, Map.of(name, value)));
  }

  @Test
  void aSendThatReliesOnSortedFieldsIsWarnedOf() throws IOException {
    String machine =
        """
        {"states": {"Idle": {"enter": "send(hit(2, 30))"}},
         "triggers": {"hit": {"damage": 0, "stun": 0}}}
        """;
    assertSays(0, "[sorted-keys]", Cli.run("check", write("a.json", machine)));
    Path named = write("b.json", machine.replace("2, 30", "stun = 2, damage = 30"));
    assertFalse(Cli.run("check", named).toString().contains("sorted-keys"));
    Path script =
        write(
            "b.test.yaml",
            "machine: b.json\nscenarios: [{steps: [{send: 'hit(2, 30)', expect: {in: Idle}}]}]");
    assertSays(0, "[sorted-keys]", Cli.run("test", script));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hit(stun = 2, damage = 30) | 0 | got(30, 'cut', 2)
          hit(stun = 2)              | 0 | got(7, 'cut', 2)
          hit(1, kind = 'burn')      | 0 | got(1, 'burn', 4)
          hit(stnu = 2)              | 1 | Did you mean 'stun'?
          hit(1, damage = 2)         | 1 | given twice
          hit(stun = 2, 30)          | 1 | each needs its name
          """)
  void fieldsAreGivenByName(String send, int status, String result) throws IOException {
    String text =
        """
        machine:
          params: {usual: 3}
          triggers: {hit: {damage: usual, kind: [cut, burn], stun: 4}, go: }
          states:
            Idle:
              transitions:
                - {on: go, do: "send(SEND)"}
                - {on: hit, do: "got(hit.damage, hit.kind, hit.stun)"}
        scenarios:
          - steps: [{params: {usual: 7}, send: "SEND", expect: {actions: "RESULT"}}]
          - steps: [{params: {usual: 7}, send: go, ticks: 2, expect: {actions: "RESULT"}}]
        """;
    Path file = write("a.test.yaml", text.replace("SEND", send).replace("RESULT", result));
    assertSays(status, status == 0 ? "2 passed" : result, Cli.run("test", file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5LP", "236P", "5S", "236", "2_HK"})
  void aStateMayStartWithADigit(String name) throws IOException {
    String text =
        """
        machine:
          states:
            Idle: {transitions: {to: NAME, when: not in(NAME)}}
            NAME: {vars: {hits: 0}, enter: hits += 1}
        scenarios:
          - steps: [{expect: {that: [in(NAME), entered(NAME), NAME.hits == 1]}}]
        """;
    assertSays(0, "1 passed", Cli.run("test", write("a.test.yaml", text.replace("NAME", name))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.json  | XState  | {"id": "door", "initial": "a", "states": {"a": {"on": {"GO": "b"}}, "b": {}}}
          a.js    | XState  | import { setup } from 'xstate';~export const m = setup({}).createMachine({~  id: 'a',~});
          a.ts    | XState  | // A door~import {~  createMachine,~} from "xstate";~const m = createMachine({id: 'a'});
          a.yaml  | Mermaid | ~    stateDiagram-v2~      [*] --> Idle~      Idle --> Run: go
          a.scxml | SCXML   | <?xml version="1.0"?>~<scxml xmlns="http://www.w3.org/2005/07/scxml">~  <script>// a: b</script>~</scxml>
          """)
  void anotherToolsFileIsNamed(String name, String tool, String text) throws IOException {
    assertSays(1, tool, Cli.run("check", write(name, text.replace('~', '\n'))));
  }

  @Test
  void aBackslashFindsABaseOnEverySystem() throws IOException {
    Files.createDirectory(folder.resolve("bases"));
    write("bases/guard.yaml", "states: {Idle: }");
    assertEquals(0, Cli.run("check", write("a.yaml", "extends: bases\\guard.yaml")).status());
  }
}
