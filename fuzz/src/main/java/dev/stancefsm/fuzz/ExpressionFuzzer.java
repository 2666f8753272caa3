package dev.stancefsm.fuzz;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Puts any text in each kind of place where an expression or an action can stand. */
public final class ExpressionFuzzer {
  private static final String MACHINE =
      """
      {"params": {"p": 2, "fuzzed": %s}, "vars": {"count": 0, "flag": false},
       "triggers": "interact", "timers": {"timer": {"lasts": "p"}}, "conditions": {"c": %s},
       "states": {"A": {"tags": "t", "enter": %s, "transitions": {"to": "B", "when": %s, "after": %s}},
                  "B": {"states": {"C": {}}}}}
      """;

  /** What stands in the places that are not being fuzzed, so that the machine can load and run. */
  private static final List<String> SOUND = List.of("1", "true", "\"stop\"", "\"c\"", "0");

  private ExpressionFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    String quoted = '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    for (int place = 0; place < SOUND.size(); place++) {
      Object[] values = SOUND.toArray();
      values[place] = quoted;
      byte[] file = MACHINE.formatted(values).getBytes(StandardCharsets.UTF_8);
      Trial.load("fuzzed.json", name -> new ByteArrayInputStream(file));
    }
  }
}
