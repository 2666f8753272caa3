package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncoderTest {
  private static boolean shadows(String first, String second, @Nullable Catalog catalog) {
    Model machine =
        Checked.machine(
            """
            vars: {n: 0}
            params: {limit: 3, on: true}
            states:
              A:
                transitions:
                  - to: B
                    when: "%s"
                  - to: B
                    when: "%s"
              B:
            """
                .formatted(first, second),
            catalog);
    return new DeadTransitions(machine, Quantities.Params.SWITCHES)
        .contains(machine.transitions().get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          speed > 1; speed > 6; true
          speed > 6; speed > 1; false
          1 < speed; speed >= 1; false
          1 <= speed; speed == 1; true
          speed > limit; speed > limit * 2; true
          speed > 0 or speed <= 0; true; false
          speed > 0 or not (speed > 0); true; true
          speed != 1; speed != speed; false
          speed != 1; speed > 1; true
          speed == 0; speed == -0; true
          a or b; b and c; true
          a and b; a; false
          not (a and b); not a; true
          a == (b and true); a and b; true
          a != (b and true); a and b; false
          abs(speed) > 1; speed < -2; true
          abs(speed) < 1; speed < 0.5; false
          speed * 2 + 1 > 5; speed > 2.1; true
          speed * 2 + 1 > 5; speed >= 2; false
          10 - speed < 4; speed > 7; true
          -speed > 0; speed < 0; true
          speed / -2 > 1; speed < -3; true
          1 / speed < 1; speed > -1; false
          speed + 1e20 > 1e20; speed > 1; false
          floor(speed) == 2; speed > 2 and speed < 3; true
          ceil(speed) == 2; speed >= 1 and speed < 2; false
          sqrt(speed) < 2; speed < 1; false
          sqrt(speed) < 2; speed < 1 and speed >= 0; true
          clamp(speed, 0, 1) <= 1; speed > 5; true
          min(speed, 3) > 2; speed > 4; true
          x * y > 1; x * y > 2; true
          x > y; y < x; true
          x >= y; x == y; true
          x > y; x >= y; false
          near(2); near(2); true
          near(2); near(3); false
          near(n); near(n); true
          near(random(0, 1)); near(random(0, 1)); false
          ground != 'ice'; ground == 'mud'; true
          ground == 'ice'; ground != 'mud'; false
          chance(0.5); chance(0.5); false
          chance(1); a; true
          random(0, 1) < 2; a; true
          random(0, 1) < 0.5; random(0, 1) < 0.2; false
          state_time > 1 tick; state_time >= 2 ticks; true
          state_time >= 2 ticks; state_time > 1 tick; true
          state_time >= 0.1 + 0.2; state_time >= 18 ticks; true
          state_time > 0; a; true
          state_time * 2 >= 1; state_time > 0.6s; true
          on; a; false
          limit > 0; a; false
          on; on and a; true
          """)
  void anEarlierConditionCoversALaterOne(String first, String second, boolean covers) {
    assertEquals(covers, shadows(first, second, null));
  }

  @Test
  void aSensorThatRunsBetweenTwoReadingsMayChangeTheAnswer() {
    Signature probe = new Signature("probe", Signature.Kind.SENSOR, List.of(), List.of(), "");
    Catalog game =
        Catalog.of(
            List.of(
                probe,
                new Signature("grounded", Signature.Kind.PREDICATE, List.of(), List.of(probe), ""),
                new Signature("speed", Signature.Kind.NUMBER, List.of(), List.of(), "")));
    assertFalse(shadows("speed > 1 or grounded", "speed > 6", game));
    assertTrue(shadows("grounded or speed > 1", "speed > 6", game));
    assertTrue(shadows("grounded", "grounded and speed > 6", game));
  }

  @Test
  void aConditionTooHardToDecideGetsNoWarning() {
    // Nine pigeons do not fit in eight holes, but splitting cases takes too long to show it.
    List<String> clauses = new ArrayList<>();
    for (int pigeon = 0; pigeon < 9; pigeon++) {
      List<String> holes = new ArrayList<>();
      for (int hole = 0; hole < 8; hole++) {
        holes.add("p" + pigeon + "h" + hole);
        for (int other = 0; other < pigeon; other++) {
          clauses.add("not (p" + pigeon + "h" + hole + " and p" + other + "h" + hole + ")");
        }
      }
      clauses.add("(" + String.join(" or ", holes) + ")");
    }
    assertFalse(shadows("a", String.join(" and ", clauses), null));
  }
}
