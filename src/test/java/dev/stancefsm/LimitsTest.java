package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stated limit, from both sides. */
class LimitsTest {
  private static final Registry<Object> GAME =
      Registry.builder().predicate("go", game -> true).number("speed", game -> 1).build();

  private static Definition<Object> load(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Definition.load("m.yaml", name -> new ByteArrayInputStream(bytes), GAME);
  }

  private static void assertRefused(String text, String limit) {
    List<Problem> problems = assertThrows(DefinitionException.class, () -> load(text)).problems();
    Problem last = problems.get(problems.size() - 1);
    assertEquals(Code.LIMIT, last.code(), last::toString);
    assertTrue(last.message().contains(limit), last::toString);
  }

  private static String times(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
  }

  private static String when(String condition) {
    return "states:\n  A:\n    transitions:\n      to: B\n      when: " + condition + "\n  B:\n";
  }

  private static void assertHolds(String text) {
    StateMachine<Object> machine = load(text).start("game");
    machine.tick();
    assertTrue(machine.isIn("B"));
  }

  @Test
  void states() {
    IntFunction<String> flat = count -> "states:\n" + times(count, i -> "  S" + i + ":\n");
    assertEquals(Limits.STATES, load(flat.apply(Limits.STATES)).states().size());
    assertRefused(flat.apply(Limits.STATES + 1), "50000 states");
  }

  @Test
  void levelsOfStates() {
    IntFunction<String> deep =
        levels -> times(levels, i -> "{states: {S" + i + ": ") + "{}" + "}}".repeat(levels);
    assertTrue(load(deep.apply(Limits.STATE_LEVELS)).start("game").isIn("S63"));
    assertRefused(deep.apply(Limits.STATE_LEVELS + 1), "64 levels");
    assertRefused(deep.apply(5000), "levels deep");
  }

  @ParameterizedTest
  @CsvSource({
    "'(', go, ')', ''",
    "'not ', go, '', ''",
    "'abs(', speed, ')', ' > 0'",
    "'', speed, ' + 1', ' > 0'"
  })
  void levelsOfAnExpression(String open, String core, String close, String end) {
    IntFunction<String> nested = n -> when(open.repeat(n) + core + close.repeat(n) + end);
    assertHolds(nested.apply(Limits.EXPRESSION_LEVELS - (end.isEmpty() ? 0 : 1)));
    assertRefused(nested.apply(Limits.EXPRESSION_LEVELS + 1), "200 levels");
    assertRefused(nested.apply(100_000), "200 levels");
  }

  @Test
  void conditionsCountAsIfWrittenOut() {
    IntFunction<String> chain =
        n ->
            "conditions:\n"
                + times(n, i -> "  c" + i + ": c" + (i + 1) + " and go\n")
                + "  c"
                + n
                + ": go\n"
                + when("c0");
    assertHolds(chain.apply(Limits.EXPRESSION_LEVELS));
    assertRefused(chain.apply(5000), "200 levels");
    assertRefused(
        "conditions:\n"
            + times(60, i -> "  c" + i + ": c" + (i + 1) + " or c" + (i + 1) + "\n")
            + "  c60: go\n"
            + when("c0"),
        "100000 parts");
  }

  @Test
  void names() {
    IntFunction<String> chain =
        n ->
            "params:\n"
                + times(n - 1, i -> "  p" + i + ": p" + (i + 1) + " + 1\n")
                + "  p"
                + (n - 1)
                + ": 1\n"
                + when("go");
    assertEquals(Limits.NAMES, load(chain.apply(Limits.NAMES)).numberParam("p0"));
    assertRefused(chain.apply(Limits.NAMES + 1), "100000 params");
  }

  @Test
  void theExpressionsOfAFileTogether() {
    IntFunction<String> uses =
        n -> "transitions: [" + "{to: A, when: *c}, ".repeat(n) + "]\nstates: {A: }";
    assertRefused(
        "description: &c go" + " or go".repeat(1000) + "\n" + uses.apply(400), "400000 uses");
    assertRefused(
        "description: &c go" + " or true".repeat(1000) + "\n" + uses.apply(1000), "1000000 parts");
  }

  @Test
  void anErrorThatAnAliasRepeatsIsReportedOnce() {
    String text =
        "states:\n  S: &s {transitions: {to: S12x}}\n" + times(5000, i -> "  S" + i + ": *s\n");
    List<Problem> problems = assertThrows(DefinitionException.class, () -> load(text)).problems();
    assertEquals(List.of(Code.UNKNOWN_STATE), problems.stream().map(Problem::code).toList());
  }

  @Test
  void errors() {
    assertRefused("states:\n" + times(5000, i -> "  S" + i + ": {entr: x}\n"), "1000 errors");
  }
}
