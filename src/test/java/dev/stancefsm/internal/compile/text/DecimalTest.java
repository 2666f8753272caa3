package dev.stancefsm.internal.compile.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalTest {
  @Test
  void agreesWithTheJvm() {
    List<String> texts =
        new ArrayList<>(
            List.of(
                "0",
                "-0.0",
                ".5",
                "5.",
                "007",
                "1e23",
                "5e-324",
                "1e-400",
                "1e99999999999",
                "NaN",
                "-Infinity",
                "1.7976931348623158e308",
                "999999999999999",
                "9007199254740993"));
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      double any = Math.scalb(random.nextDouble() - 0.5, random.nextInt(200) - 100);
      texts.add(Double.toString(any));
      texts.add(new BigDecimal(any).add(new BigDecimal(Math.ulp(any) / 2)).toString());
      texts.add(random.nextInt(100_000) + "." + random.nextInt(Integer.MAX_VALUE));
    }
    for (String text : texts) {
      assertEquals(Double.parseDouble(text), Decimal.read(text), text);
    }
  }
}
