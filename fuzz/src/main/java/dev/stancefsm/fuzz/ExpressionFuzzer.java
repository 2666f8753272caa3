package dev.stancefsm.fuzz;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Puts any text where an expression or an action can stand. The first byte picks the place. */
public final class ExpressionFuzzer {
  private static final String MACHINE =
      """
      {"params": {"p": 2, "fuzzed": %1$s}, "vars": {"count": 0, "flag": false, "mood": ["calm", "ice"]},
       "triggers": ["interact", {"hit": {"damage": 0, "heavy": false, "kind": ["blunt", "ice"]}}],
       "timers": {"timer": {"lasts": "p"},
                  "combo": {"start": ["grounded", %7$s], "within": %9$s, "lasts": 1, "paused": %7$s}},
       "conditions": {"c": %2$s}, "values": {"v": %6$s},
       "states": {"A": {"tags": "t", "vars": {"own": 1}, "enter": %3$s, "paused": %7$s,
                        "transitions": [{"on": "hit", "do": %3$s}, {"to": "B", "when": %4$s, "after": %5$s, "weight": %8$s}]},
                  "B": {"states": {"C": {}}}}}
      """;

  /** What stands in the places that are not being fuzzed, so that the machine can load and run. */
  private static final List<String> SOUND =
      List.of("1", "true", "\"stop\"", "\"c\"", "0", "1", "false", "1", "1");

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
