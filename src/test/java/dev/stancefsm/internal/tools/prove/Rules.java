package dev.stancefsm.internal.tools.prove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Reads and proves the rules in a text. */
final class Rules {
  private Rules() {}

  static ScenarioFile readAnyway(String yaml) {
    return ScenarioFile.read(
        "a.test.yaml", null, name -> new ByteArrayInputStream(yaml.getBytes(UTF_8)));
  }

  static ScenarioFile read(String yaml) {
    ScenarioFile file = readAnyway(yaml);
    assertEquals(List.of(), file.problems().stream().filter(Problem::isError).toList(), yaml);
    return file;
  }

  static List<Verdict> prove(String yaml) {
    Prover prover = new Prover(Effort.DEFAULT);
    return read(yaml).rules().stream().map(prover::prove).toList();
  }

  /** Returns a verdict with the last tick of its play, as in "broken 3". */
  static String brief(Verdict verdict) {
    return verdict.outcome().id() + (verdict.play() == null ? "" : " " + verdict.play().lastTick());
  }
}
