package dev.stancefsm.internal.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the compile call knows of a definition, with and without errors. */
class CompilerTest {
  private static final String HERO =
      """
      params: {reach: 2}
      vars: {ammo: reach * 3}
      triggers: [jump]
      timers:
        buffer: {start: jump, lasts: 0.1s}
      conditions:
        armed: ammo > 0 and not in('On Foot')
      initial: On Foot
      states:
        On Foot:
          transitions: {to: Air.Fall, when: armed and near(reach), do: consume(buffer)}
        Air:
          enter: [ammo -= 1, "play('up')"]
          states:
            Fall:
      """;

  private static Compilation compile(String text) {
    return compile("m.yaml", Map.of("m.yaml", text));
  }

  private static Compilation compile(String file, Map<String, String> files) {
    return Compiler.compile(file, Texts.files(files)::open, Map.of(), null);
  }

  private static String describe(Reference.Symbol target) {
    if (target instanceof Reference.Declared own) {
      return own.kind() + " " + own.name();
    } else if (target instanceof Reference.State state) {
      return "state " + state.state().path();
    }
    return "game " + ((Reference.Game) target).signature().usage();
  }

  /** Lists each reference as its line, its text, '=' to declare or '->' to use, and its target. */
  private static List<String> references(Compilation compiled) {
    return compiled.references().stream()
        .sorted(Comparator.comparingInt(each -> each.span().start().offset()))
        .map(
            each ->
                each.span().start().line()
                    + " "
                    + each.span().text()
                    + (each.declares() ? " = " : " -> ")
                    + describe(each.target()))
        .toList();
  }

  @Test
  void everyDeclarationAndUseHasItsSpanAndTarget() {
    Compilation compiled = compile(HERO);
    assertEquals(List.of(), compiled.problems());
    assertSame(compiled.resolved(), compiled.model());
    assertEquals(
        """
        1 reach = param reach
        2 ammo = var ammo
        2 reach -> param reach
        3 jump = trigger jump
        5 buffer = timer buffer
        5 jump -> trigger jump
        7 armed = condition armed
        7 ammo -> var ammo
        7 On Foot -> state On Foot
        8 On Foot -> state On Foot
        10 On Foot = state On Foot
        11 Air.Fall -> state Air.Fall
        11 armed -> condition armed
        11 near -> game near(number)
        11 reach -> param reach
        11 buffer -> timer buffer
        12 Air = state Air
        13 ammo -> var ammo
        13 play -> game play(text)
        15 Fall = state Air.Fall
        """
            .lines()
            .toList(),
        references(compiled));
  }

  @Test
  void aUseLeadsToItsOneDeclaration() {
    List<Reference> all = compile(HERO).references();
    for (Reference use : all) {
      long declarations =
          all.stream()
              .filter(each -> each.declares() && each.target().equals(use.target()))
              .count();
      assertEquals(use.target() instanceof Reference.Game ? 0 : 1, declarations, use.span().text());
    }
  }

  @Test
  void referencesReachIntoBasesAndPastEscapes() {
    Compilation compiled =
        compile(
            "m.json",
            Map.of(
                "m.json", "{\"extends\": \"base.yaml\", \"enter\": \"say(\\\"hi\\\", volume)\"}",
                "base.yaml", "params: {volume: 1}"));
    assertEquals(
        List.of("base.yaml:1:10 volume", "m.json:1:36 say", "m.json:1:48 volume"),
        compiled.references().stream()
            .map(each -> each.span().start() + " " + each.span().text())
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      transitions: {to: Nowhere At All}              | Nowhere At All
      transitions: {do: go, when: "2 * (1 + 3)"}     | 2 * (1 + 3)
      transitions: {do: go, when: in(Air.Fall)}      | Air.Fall
      transitions: {do: go, when: "a and abs(1, 2)"} | abs(1, 2)
      transitions: {do: go, when: a b_c}             | b_c
      enter: start(missing)                          | missing
      tick rate: 30                                  | tick rate
      history: 'sort of'                             | 'sort of'
      {machine: x, machine: y}                       | machine
      extends: no such.yaml                          | no such.yaml
      """)
  void aProblemCoversWhatIsWrong(String text, String covered) {
    Compilation compiled = compile(text);
    assertEquals(
        List.of(covered), compiled.findings().stream().map(each -> each.span().text()).toList());
    Problem problem = compiled.problems().get(0);
    assertEquals(text.lastIndexOf(covered) + 1, problem.column());
    assertNull(compiled.model());
  }

  @Test
  void afterErrorsTheModelKeepsWhatResolved() {
    Compilation compiled =
        compile(
            """
        timers:
          broken: {lasts: 1 +}
          whole: {lasts: 1s}
        states:
          A:
            enter: [start(whole), start(nothing), start(broken)]
            transitions:
              - {to: [Lost, B], via: pick}
              - {to: B, when: whole}
          B:
        """);
    assertEquals(3, compiled.problems().size(), compiled.problems()::toString);
    assertNull(compiled.model());
    Model model = compiled.resolved();
    assertEquals(
        List.of("A -> B via pick", "A -> B when whole"),
        model.transitions().stream().map(ExprText::heading).toList());
    assertEquals(
        List.of("whole", "broken"),
        model.states().get(1).behaviour().enter().stream()
            .map(action -> model.timers().get(((Action.Start) action).timer().index()).name())
            .toList());
    assertTrue(references(compiled).contains("6 broken -> timer broken"));
  }

  @Test
  void theTreeOutlivesAMissingBase() {
    Compilation compiled = compile("extends: gone.yaml\nstates:\n  A: {enter: go}\n");
    assertNull(compiled.resolved());
    assertEquals("A: {enter: go", compiled.tree().root().under("states").span().text());
    assertNull(compile("states: [").tree());
  }

  /** An editor compiles a file at every stage of its typing. */
  @Test
  void spansStayInsideAHalfTypedFile() {
    for (int length = 0; length < HERO.length(); length++) {
      String text = HERO.substring(0, length);
      Compilation compiled = compile(text);
      Stream.concat(
              compiled.findings().stream().map(Finding::span),
              compiled.references().stream().map(Reference::span))
          .forEach(
              span ->
                  assertTrue(
                      span.start().offset() <= span.end() && span.end() <= text.length(), text));
    }
  }
}
