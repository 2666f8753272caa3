package dev.stancefsm.internal.play.scenario;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys {@code during}, {@code each_tick}, {@code load} and {@code game}, written by hand. */
class MidTickTest {
  private static final String FILE =
      """
      machine:
        vars: {v: 0}
        triggers: [go]
        states:
          A:
            tick: [show(n), show(n + v)]
            transitions: {to: B, when: go}
          B: {enter: show(v)}
      %s
      scenarios:
        - {%s}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''| steps: [{during: {action: show, set: {n: 2}}, expect: {actions: [show(0), show(2)]}}] | 1 passed
          ''| steps: [{during: {ask: n, time: 2, vars: {v: 3}}, expect: {actions: [show(0), show(3)]}}] | 1 passed
          ''| steps: [{ticks: 2, during: {action: show, time: 4, send: go}, expect: {in: A}}, {expect: {in: B}}] | 1 passed
          ''| steps: [{send: go, during: {enter: B, vars: {v: 3}}, expect: {actions: show(3)}}] | 1 passed
          ''| steps: [{send: go, during: [{to: B, vars: {v: 3}}, {exit: A, vars: {v: 4}}], expect: {actions: show(4)}}] | 1 passed
          ''| steps: [{during: {action: show, time: 3, set: {n: 2}}}, {expect: {that: n == 0}}] | 1 passed
          ''| steps: [{during: {set: {n: 2}}}] | names one moment
          ''| steps: [{during: {action: show, ask: n}}] | names one moment
          ''| steps: [{during: {action: shw}}] | Did you mean 'show'
          ''| steps: [{during: {enter: C}}] | there is no state 'C'
          ''| steps: [{during: {ask: n, time: 0}}] | cannot be '0'
          ''| steps: [{ticks: 9, expect: {each_tick: [show(0), show(0)]}}] | 1 passed
          ''| steps: [{ticks: 9, during: {action: show, time: 6, set: {n: 1}}, expect: {each_tick: [show(0), show(0)]}}] | after tick 4
          ''| steps: [{ticks: 0, expect: {each_tick: []}}] | nothing to check
          ''| load: nonsense, steps: [{}] | cut short or damaged
          ''| load: nonsense, seed: 1, steps: [{}] | no effect beside 'load'
          game: number n | steps: [{}] | 0 failed
          game: text n | steps: [{}] | wrong-type
          game: action show(float) | steps: [{}] | is not the type of one of the game's names
          """)
  void playsOrRefuses(String top, String scenario, String said, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a.test.yaml"), FILE.formatted(top, scenario));
    Cli cli = Cli.run("test", file);
    assertTrue(cli.out().contains(said), cli.out());
    assertEquals(said.equals("1 passed") ? 0 : 1, cli.status());
  }
}
