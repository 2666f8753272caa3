package dev.stancefsm.internal.tools.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class OverlapsTest {
  private static List<String> overlaps(String text) {
    return Overlaps.find(Checked.machine(text)).stream()
        .map(each -> target(each.first()) + " " + target(each.second()) + " " + each.example())
        .toList();
  }

  private static String target(Overlaps.Side side) {
    return "[" + side.text().replaceAll(".* -> (\\w+).*", "$1") + "]";
  }

  @Test
  void givesInputsUnderWhichBothHold() {
    assertEquals(
        List.of(
            "[B] [C] [speed = 7, ground = 'ice']",
            "[B] [D] [speed = 7, A is 30 ticks old, jump is sent]",
            "[C] [D] [speed = 2, ground = 'ice', A is 30 ticks old, jump is sent]"),
        overlaps(
            """
            triggers: [jump]
            states:
              A:
                transitions:
                  - {to: B, when: speed > 6}
                  - {to: C, when: speed > 1 and ground == 'ice'}
                  - {to: D, after: 0.5s, when: jump}
              B:
              C:
              D:
            """));
  }

  @Test
  void setsOuterTransitionsAgainstInnerOnesUnlessTheyRest() {
    assertEquals(
        List.of("[Dead] [Run] [hp = 0, moving = true]"),
        overlaps(
            """
            transitions: [{to: Dead, when: hp <= 0}]
            states:
              Idle: {transitions: [{to: Run, when: moving}]}
              Run:
              Dead: {transitions: [{to: Idle, when: revived}]}
            """));
  }

  @Test
  void passesOverExclusiveConditionsEqualOutcomesAndDoubtfulInputs() {
    assertEquals(
        List.of(),
        overlaps(
            """
            triggers: [jump]
            timers: {buffer: {start: jump, lasts: 0.1s}}
            states:
              A: {transitions: [{to: B, when: x > 0}, {to: C, when: x <= 0}]}
              B: {transitions: [{to: C, when: a}, {to: C, when: b}]}
              C: {transitions: [{to: A, when: x * y > 0}, {to: D, when: x == 0}]}
              D: {transitions: [{to: A, when: not (x > 0)}, {to: E, when: not (x <= 0)}]}
              E: {transitions: [{to: A, when: not buffer}, {to: B, when: jump}]}
            """));
  }
}
