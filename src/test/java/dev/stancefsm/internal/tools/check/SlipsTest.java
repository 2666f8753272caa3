package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * What designers really write. The first line of each file under {@code slips/} says {@code fine},
 * or gives words that some problem must hold. A {@code .txt} file has several, each after "=== ".
 */
class SlipsTest {
  @TestFactory
  Stream<DynamicTest> eachSlipIsShownItsMend() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/slips"))) {
      for (Path file : files.sorted().toList()) {
        for (String text : Files.readString(file).split("(?m)^=== ", -1)) {
          if (!text.isEmpty()) {
            tests.add(
                DynamicTest.dynamicTest(
                    file.getFileName() + " " + text.lines().findFirst().orElseThrow(),
                    () -> check(file.toString(), text)));
          }
        }
      }
    }
    return tests.stream();
  }

  private static void check(String file, String text) {
    String first = text.lines().findFirst().orElseThrow();
    List<Problem> found =
        Finding.problems(
            CheckRun.findings(
                    compile(first.startsWith("//") ? file + ".json" : file, text, Map.of()))
                .findings());
    if (!first.contains("says: ")) {
      assertEquals(List.of(), found);
      return;
    }
    String words = first.substring(first.indexOf("says: ") + 6).replace(" -->", "");
    assertTrue(
        found.stream().anyMatch(each -> (each.message() + each.remedy()).contains(words)),
        found.toString());
  }

  private static Compilation compile(String file, String text, Map<String, String> params) {
    return Compiler.compile(
        file,
        name -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
        params,
        null);
  }

  @Test
  void aSlashIsEscapedOnlyInsideDoubleQuotes() {
    Model machine =
        Checked.machine(
            """
    params:
      a: "x\\/y"
      b: "x\\\\/y"
      c: 'x\\/y'
      d: x\\/y
    """);
    assertEquals(
        List.of("x/y", "x\\/y", "x\\/y", "x\\/y"),
        machine.params().stream().map(param -> param.value().text()).toList());
  }

  @Test
  void anErrorThatAnOverrideCausesPointsAtIt() {
    String text =
        "params: {hp: 1, fly: no, then: A}\nstates: {A: {tick: show(hp + 1), transitions: {to: then, when: fly or hp > 2}}}";
    for (Map.Entry<String, String> bad : Map.of("hp", "lots", "fly", "3", "then", "B").entrySet()) {
      Map<String, String> params = new TreeMap<>(Map.of("hp", "2", "fly", "yes", "then", "A"));
      params.put(bad.getKey(), bad.getValue());
      List<Problem> found = compile("a.yaml", text, params).problems();
      assertEquals(
          List.of("(overridden param) " + bad.getValue()),
          found.stream().map(each -> each.file() + " " + each.sourceLine()).toList());
    }
    List<Problem> own =
        compile("a.yaml", text + "\nenter: show(1 + fly)", Map.of("hp", "2")).problems();
    assertEquals(List.of("a.yaml"), own.stream().map(Problem::file).toList());
  }

  @Test
  void aGuessIsShownItsMendWhenTheGameIsKnownToo() {
    byte[] text = "tick: note(if(a, 1, rand(0, 1)) + rand(0, 1))".getBytes(StandardCharsets.UTF_8);
    List<Problem> found =
        Compiler.compile(
                "a.yaml",
                name -> new ByteArrayInputStream(text),
                Map.of(),
                FickleGame.catalog(FickleGame.registry(false)))
            .problems();
    Expect.contains(found.toString(), "a if test else b", "random(low, high)");
  }
}
