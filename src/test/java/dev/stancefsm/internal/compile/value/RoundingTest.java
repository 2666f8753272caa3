package dev.stancefsm.internal.compile.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RoundingTest {
  @Test
  void agreesWithTheJvm() {
    Random random = new Random(1);
    DoubleStream corners =
        DoubleStream.of(0, 0.5, 1.5, 2.5, 0x1p31, 0x1p52 - 0.5, 0x1p52, 0x1p63, 1 / 0.0, Double.NaN)
            .flatMap(x -> DoubleStream.of(Math.nextDown(x), x, Math.nextUp(x)));
    DoubleStream others = random.doubles(10_000).map(x -> Math.scalb(x, random.nextInt(70)));
    DoubleStream.concat(corners, others)
        .flatMap(x -> DoubleStream.of(x, -x))
        .forEach(
            x -> {
              assertEquals(Math.rint(x), Rounding.nearest(x));
              assertEquals((long) x, Rounding.toLong(x));
              assertEquals((int) x, Rounding.toInt(x));
            });
  }
}
