package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each wrong line says, after {@code #!}, the code of its error and words from its message or
 * remedy.
 */
class DefinitionErrorsTest {
  static Stream<String> wrongFiles() {
    return Stream.of(
        """
        parms: {a: 1} #! unknown-key Did you mean 'params'?
        tick_rate: 59.5 #! bad-value 1 to 10000
        triggers: [jump, not] #! bad-name letters
        states:
          A:
            histroy: deep #! unknown-key 'history'
            final: maybe #! bad-value true or false
            transitions:
              - {to: Bb, when: grounded} #! unknown-state Did you mean 'B'?
              - {to: B, when: groundd} #! unknown-name Did you mean 'grounded'?
              - {to: B, when: vertical_speed} #! wrong-type a number
              - {to: B, when: 1 < vertical_speed < 2} #! bad-expression do not chain
              - {to: B, after: grounded} #! wrong-type a number is needed
              - {to: B, after: 2 secs} #! bad-expression s, ms, tick
              - {when: grounded} #! missing-value no 'to'
              - {to: [A, B]} #! bad-target switcher
              - {to: [A, B], via: grounded} #! wrong-type not a switcher
          B:
            enter:
              - impulse #! wrong-arguments impulse(number)
              - play(1) #! wrong-type text is needed
              - play('open #! bad-expression closing quote
              - grounded #! unknown-name does nothing
              - consume(jmp) #! unknown-name Did you mean 'jump'?
              - start(jump) #! wrong-type a timer is needed
              - speed = 1 #! unknown-name 'vars'
          previous: #! bad-name except 'previous'
          A.B: #! bad-name without a dot
        """,
        """
        params:
          a: b + 1 #! cycle through b
          b: a * 2
          c: 2 * grounded #! unknown-name not a param
          d: 2 * dt #! not-allowed 1 tick
          rest: windpu * 3
        vars:
          a: 1 #! duplicate-name already the name of a param
          name: Bob #! wrong-type would be text
          on_fire: no
        timers:
          t: {start: grounded} #! missing-value 'lasts'
          u: {lasts: rest} #! wrong-type counts as text
        conditions:
          p: q #! cycle through q
          q: not p
          lucky: chance(0.5) #! not-allowed random
        enter: on_fire += 1 #! wrong-type need a number
        frame:
          - on_fire = true #! not-allowed frame rate
          - start(t) #! not-allowed frame rate
          - show(random(0, 1)) #! not-allowed random
        """,
        """
        transitions:
          - {to: previous, when: grounded} #! bad-target whole machine
          - {to: Legs, when: grounded} #! bad-target is a layer
          - {to: Idle, when: grounded} #! ambiguous-state Legs.Idle, Arms.Idle
        layers:
          Legs:
            final: true #! not-allowed a layer cannot
            initial: Arms #! unknown-state direct child
            states:
              Idle:
                transitions: {to: Swing} #! bad-target another layer
          Arms:
            transitions: {to: previous} #! bad-target a layer has no state to go back
            states: {Idle: , Swing: }
            layers: {Hand: } #! not-allowed both
        """,
        """
        states:
          Ping: {instant: true, transitions: {to: Box}} #! instant-ring Ping, Pong
          Box:
            states:
              Pong: {instant: true, transitions: {to: Ping, when: true}}
          Typo: {instant: true, transitions: {to: Typo, when: groundd}} #! unknown-name 'grounded'
        """);
  }

  @ParameterizedTest
  @MethodSource("wrongFiles")
  void everyProblemIsReportedAtOnceOnItsLine(String file) {
    List<Problem> problems =
        assertThrows(DefinitionException.class, () -> Player.load(file.replaceAll(" #!.*", "")))
            .problems();
    List<String> lines = file.lines().toList();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).contains("#!")) {
        expected.add((i + 1) + " " + marks(lines.get(i))[0]);
      }
    }
    assertEquals(
        expected,
        problems.stream().map(problem -> problem.line() + " " + problem.code().id()).toList(),
        problems.toString());
    for (Problem problem : problems) {
      Expect.contains(
          problem.message() + " " + problem.remedy(), marks(lines.get(problem.line() - 1))[1]);
    }
  }

  private static String[] marks(String line) {
    return line.substring(line.indexOf("#! ") + 3).split(" ", 2);
  }

  @Test
  void aProblemShowsItsLineWithACaretInsideTheExpression() {
    DefinitionException wrong =
        assertThrows(
            DefinitionException.class,
            () -> Player.load("transitions: {do: meddle, when: 'grounded and vertical_sped > 1'}"));
    assertEquals(
        """
        test.yaml:1:47: error: there is no value called 'vertical_sped' [unknown-name]
            transitions: {do: meddle, when: 'grounded and vertical_sped > 1'}
                                                          ^
            Did you mean 'vertical_speed'?\
        """,
        wrong.problems().get(0).toString());
  }

  @Test
  void hidingANameIsAWarningAndTheFilesNameWins() {
    Definition<Player> definition =
        Player.load(
            "params: {grounded: no, dt: 2}\ntick: show(dt)\ntransitions: {when: grounded, do: meddle}");
    assertEquals(
        List.of(Code.HIDDEN_NAME, Code.HIDDEN_NAME),
        definition.warnings().stream().map(Problem::code).toList());
    Player player = new Player();
    player.meddling = () -> fail("the game's grounded was asked");
    definition.start(player).tick();
    assertEquals(List.of("2.0"), player.log);
  }

  @Test
  void withNoRegistryTypesAreInferredThroughEqualityAndArguments() {
    String yaml =
        "enter: [use(a), use(c)]\ntransitions: {when: \"a == b and b != 'x' and d == e and f(g)\", do: use(c)}";
    Model machine =
        Compiler.compile("m.yaml", Texts.files(Map.of("m.yaml", yaml))::open, Map.of(), null)
            .model();
    assertEquals(
        List.of(
            "action use(text)",
            "text a",
            "text c",
            "text b",
            "number d",
            "number e",
            "predicate f(number)",
            "number g"),
        machine.gameNames().stream().map(name -> name.kind().id() + " " + name.usage()).toList());
  }
}
