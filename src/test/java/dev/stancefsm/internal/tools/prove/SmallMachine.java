package dev.stancefsm.internal.tools.prove;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes seeded machines that use most of the format, and have few enough situations to visit each.
 */
final class SmallMachine {
  /** What rules are made of. */
  static final List<String> ATOMS =
      List.of(
          "in(A)",
          "in(B)",
          "in(C)",
          "in(D)",
          "entered(B)",
          "exited(C)",
          "did(ring)",
          "n == 2",
          "w",
          "a",
          "hit",
          "p");

  private final Random random;
  private final boolean sendsItself;

  private SmallMachine(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    sendsItself = chance(0.35);
  }

  /** Returns the machine, in braces. No length in it is more than 4 ticks. */
  static String of(long seed) {
    return new SmallMachine(seed).machine();
  }

  private boolean chance(double odds) {
    return random.nextDouble() < odds;
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String maybe(double odds, String entry) {
    return chance(odds) ? entry + ", " : "";
  }

  private String machine() {
    String timer =
        pick(
            "start: a, lasts: 2 ticks",
            "start: [p, a], within: 2 ticks, lasts: 2 ticks",
            "lasts: 3 ticks",
            "start: hit, lasts: (n + 1) * 1 tick");
    String inner =
        "{"
            + clock()
            + maybe(0.4, "history: shallow")
            + transitions(0)
            + "states: {C: "
            + leaf()
            + ", D: "
            + leaf()
            + "}}";
    return "{vars: {n: 0}, triggers: [a, own, {hit: {damage: 0}}], "
        + ("timers: {w: {" + timer + "}}, ")
        + "exit: [ring, n = 0, {when: p, do: send(own)}], "
        + maybe(0.3, "tick_on_enter: true")
        + (chance(0.5) ? clock() : "")
        + transitions(0)
        + ("states: {A: " + leaf() + ", B: " + leaf() + ", P: " + inner + "}}");
  }

  private String clock() {
    return maybe(0.3, "paused: " + pick("w", "w", "p", "w or p"))
        + maybe(0.25, "time_scale: " + pick("0.5 if p else 1", "2", "n"));
  }

  private String leaf() {
    return "{"
        + maybe(0.3, "enter: " + action())
        + maybe(0.2, "exit: " + action())
        + maybe(0.15, "tick: " + action())
        + maybe(0.08, "final: true")
        + transitions(1)
        + "tags: leaf}";
  }

  private String transitions(int least) {
    List<String> items = new ArrayList<>();
    for (int i = least + random.nextInt(2); i > 0; i--) {
      String cause =
          pick(
              "when: " + test(),
              "when: " + test() + " and " + test(),
              "after: " + pick("1", "2", "3", "(n + 1) * 1") + " ticks",
              "on: hit",
              "on: hit, when: hit.damage > n",
              sendsItself ? "on: own" : "when: a");
      String target = least > 0 ? pick("A", "B", "C", "D", "P", "back") : pick("A", "B", "C", "D");
      items.add(
          chance(0.2)
              ? "{" + cause + ", do: " + action() + "}"
              : "{" + maybe(0.4, "do: " + action()) + cause + ", to: " + target + "}");
    }
    return "transitions: " + items + ", ";
  }

  private String test() {
    return pick(
        "p",
        "not p",
        "a",
        "w",
        "not w",
        "n == 1",
        "n < 2",
        "p.began",
        "p.ended",
        "w.ended",
        "p.time >= 2 ticks",
        "hit",
        "w.left > 1 tick");
  }

  private String action() {
    return '"'
        + pick(
            "ring",
            "n = 0",
            "n = min(n + 1, 2)",
            "n = min(n + hit.damage, 2)",
            "start(w)",
            "consume(w)",
            sendsItself ? "send(own)" : "ring")
        + '"';
  }
}
