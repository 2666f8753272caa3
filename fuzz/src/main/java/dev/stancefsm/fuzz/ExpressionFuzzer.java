package dev.stancefsm.fuzz;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Puts any text where an expression or an action can stand. The first byte picks the place. */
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
    if (bytes.length == 0) {
      return;
    }
    String text = new String(bytes, 1, bytes.length - 1, StandardCharsets.UTF_8);
    Object[] values = SOUND.toArray();
    values[Math.floorMod(bytes[0] - '0', values.length)] =
        '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    byte[] file = MACHINE.formatted(values).getBytes(StandardCharsets.UTF_8);
    Trial.load("fuzzed.json", name -> new ByteArrayInputStream(file));
  }
}
