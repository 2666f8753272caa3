package example.web.check;

import dev.stancefsm.testing.RandomMachine;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that both sides play. A file's name says how. */
final class Cases {
  static final String FIXTURES = "src/test/resources/fixtures/";
  static final String LONG_RUN = FIXTURES + "long-run.yaml";
  static final String RANDOM = "random/";
  static final String NUMBERS = "numbers/";
  static final String BROKEN = "broken/";

  private Cases() {}

  /** Gathers them on a JVM, from the project's folder. */
  static Map<String, String> gather(Path root) throws IOException {
    Map<String, String> cases = new TreeMap<>();
    for (String folder :
        List.of("src/test/resources/conformance", "src/test/resources/corners", "definitions")) {
      try (Stream<Path> all = Files.walk(root.resolve(folder))) {
        for (Path file :
            all.filter(each -> each.toString().matches(".*\\.(ya?ml|json|csv)")).toList()) {
          cases.put(root.relativize(file).toString().replace('\\', '/'), Files.readString(file));
        }
      }
    }
    for (String name :
        List.of(LONG_RUN, FIXTURES + "long-run-2.yaml", FIXTURES + "long-run-3.yaml")) {
      cases.put(name, Files.readString(root.resolve(name)));
    }
    for (int seed = 0; seed < 30; seed++) {
      cases.put(RANDOM + seed + ".yaml", RandomMachine.yaml(seed));
    }
    Random random = new Random(1);
    cases.put(NUMBERS + "all.yaml", numbers(random));
    for (String name : List.of("door.json", "door.yaml", "weapon.yaml")) {
      String text = cases.get("definitions/" + name);
      for (int i = 0; i < 60; i++) {
        int at = random.nextInt(text.length());
        String typo =
            i % 3 == 0 ? "" : ":{[\"'%&*!\\\t\u00e9,1".charAt(i % 14) + text.substring(at + 1);
        cases.put(BROKEN + i + "-" + name, text.substring(0, at) + typo);
      }
    }
    return cases;
  }

  /** Makes a machine of numbers that are hard to read, to round, to spell or to wait for. */
  private static String numbers(Random random) {
    List<String> numbers =
        new ArrayList<>(
            List.of(
                "0.5",
                "2.5",
                "-1.5",
                "-0.2",
                "3e9",
                "-3e9",
                "1e30",
                "0 / 0",
                "1 / 0",
                "-1 / 0",
                "-7 % 7",
                "min(0, -0)",
                "max(0 / 0, 1)",
                "abs(-0)",
                "ceil(-0.5)",
                "sqrt(-1)",
                "5e-324",
                "3e-324",
                "2e-324",
                "1.7976931348623158e308",
                "1.7976931348623159e308",
                "2.2250738585072011e-308",
                "1.7976931348623157e308",
                "1e400",
                "1e-400",
                "9007199254740993",
                "1e23",
                "0.7 ticks",
                "33.3ms",
                "0.1 + 0.2"));
    for (int i = 0; i < 100; i++) {
      double any = Math.scalb(random.nextDouble(), i % 2 == 0 ? i % 9 : random.nextInt(400) - 200);
      BigDecimal halfway =
          new BigDecimal(any).add(new BigDecimal(Math.ulp(any) / 2)).round(new MathContext(30));
      numbers.addAll(List.of("" + any, "" + halfway, random.nextInt(100_000) / 1000.0 + "ms"));
    }
    StringBuilder vars = new StringBuilder("vars:\n");
    StringBuilder timers = new StringBuilder("timers:\n");
    StringBuilder actions = new StringBuilder("states:\n  Only:\n    enter:\n");
    for (int i = 0; i < numbers.size(); i++) {
      vars.append("  v" + i + ": 0\n");
      timers.append("  t" + i + ": {lasts: v" + i + "}\n");
      actions.append("      - v" + i + " = " + numbers.get(i) + "\n");
      actions.append("      - start(t" + i + ")\n");
      actions.append("      - show(v" + i + ", '" + numbers.get(i) + "')\n");
    }
    return vars.append(timers).append(actions).toString();
  }
}
