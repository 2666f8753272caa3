package dev.stancefsm.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The declarations, expressions and actions of a {@link RandomMachine}, and its dice. */
final class RandomMachineText {
  /** Conditions, numbers and text. Each may use only those before it, so none is made of itself. */
  private static final List<String> NAMED = List.of("c0", "v0", "w0", "c1", "v1", "c2");

  /** The names that the template {@code owner} declares again. */
  private static final List<String> OWNED = List.of("gain", "x", "mood", "k0", "v1", "c2");

  private static final String HIT = "{hit: {damage: 1, heavy: no, kind: [calm, slippery, grass]}}";

  private final SplittableRandom random;
  private final List<String> states = new ArrayList<>();
  private final List<String> owners = new ArrayList<>();
  private List<String> usable = NAMED;

  RandomMachineText(long seed) {
    random = new SplittableRandom(seed);
  }

  void addState(String name, boolean owner) {
    states.add(name);
    if (owner) {
      owners.add(name);
    }
  }

  /** Returns the lines that declare the root's names, or the owner's, apart from params. */
  List<String> declarations(boolean root) {
    List<String> lines = new ArrayList<>();
    lines.add(
        root
            ? "vars: {x: 1, flag: no, mood: [calm, grass, slippery]}"
            : "vars: {x: gain, mood: [slippery, calm, grass]}");
    lines.add("triggers: " + (root ? "[t0, t1, t2, " + HIT + "]" : "t2"));
    for (String key : List.of("conditions", "values")) {
      lines.add(key + ":");
      for (String name : NAMED) {
        if (name.startsWith("c") == key.equals("conditions") && (root || OWNED.contains(name))) {
          lines.add("  " + name + ": " + quoted(formula(name)));
        }
      }
    }
    lines.add("timers:");
    lines.add(timer("k0", chance(0.3) ? sequence() : "start: " + quoted(condition(1, true))));
    if (root) {
      lines.add("  posted: {lasts: 1 tick}");
      lines.add("  stop: {start: t2 and p0 and not stop, lasts: 3 ticks}");
      lines.add(timer("k1"));
      lines.add(timer("k2", sequence()));
    }
    return lines;
  }

  private String timer(String name, String... start) {
    List<String> keys = new ArrayList<>(List.of(start));
    keys.add("lasts: " + quoted(duration()));
    if (chance(0.3)) {
      keys.add("paused: " + pick(pause(), pause(), "false"));
    }
    return "  " + name + ": {" + String.join(", ", keys) + "}";
  }

  private String sequence() {
    List<String> steps = new ArrayList<>();
    for (int i = between(2, 4); i > 0; i--) {
      steps.add(quoted(pick("t0", "p0", "p1.began", condition(1, true))));
    }
    return "start: " + steps + ", within: " + pick("3 ticks", "0.11s", "long");
  }

  /** A game's name keeps it from holding for ever. */
  String pause() {
    return quoted(pick("p2", "p3") + " and " + pick("k1", "(" + condition(1, false) + ")"));
  }

  String pauseOrFreeze() {
    return pick(pause(), pause(), "stop", "k1 or stop", "stop or (p2 and p3)");
  }

  String scale() {
    return quoted(
        pick(
            "0.5",
            "n0 / 3",
            "n1 - 0.37",
            "2 if k1 else 0.1",
            "0 if p0 and p1 else 1",
            "0.5 if p1.time >= 1 tick else 2",
            "clamp(" + number(1, false) + ", -1, 3)",
            choice("0.25", 1, false, "1.5")));
  }

  private String formula(String name) {
    usable = NAMED.subList(0, NAMED.indexOf(name));
    String formula =
        switch (name.charAt(0)) {
          case 'c' -> condition(between(2, 3), false);
          case 'v' -> number(2, false);
          default -> choice(text(), 0, false, text());
        };
    usable = NAMED;
    return formula;
  }

  /** Returns items of YAML, of which the first tells the game the label. */
  List<String> actions(String label) {
    List<String> actions = new ArrayList<>(List.of(quoted("say('" + label + "')")));
    while (chance(0.35)) {
      actions.add(chance(0.25) ? pick(conditional(), sends()) : quoted(action()));
    }
    return actions;
  }

  private String conditional() {
    return "{when: "
        + quoted(condition(1, true))
        + ", do: "
        + actions("then")
        + (chance(0.5) ? ", else: " + actions("else") : "")
        + "}";
  }

  /** Sends that are delivered could breed without end, so only one such action runs in a tick. */
  private String sends() {
    List<String> actions = new ArrayList<>(List.of("start(posted)"));
    do {
      String hit = "hit(" + number(1, true) + pick("", ", p0", ", flag, " + word()) + ")";
      actions.add(quoted("send(" + pick("t0", "t1", "hit", hit, hit) + ")"));
    } while (chance(0.4));
    return "{when: not posted, do: " + actions + "}";
  }

  private String action() {
    return switch (random.nextInt(9)) {
      case 0 -> name("x") + pick(" =", " +=", " -=") + " clamp(" + number(2, true) + ", -3, 3)";
      case 1 -> "flag = " + condition(1, true);
      case 2 -> "start(" + name("k0", "k1", "k2") + ")";
      case 3 -> "consume(" + name("k0", "k1, t0", "t1", "t2", "k2", "hit") + ")";
      case 4 -> "send(t2)";
      case 5 -> "mix(" + condition(1, true) + ", " + number(2, true) + ", " + text() + ")";
      case 6 -> "show(" + number(2, true) + ")";
      case 7 -> name("mood") + " = " + pick(word(), choice(word(), 1, true, word()));
      default -> "poke";
    };
  }

  String condition(int depth, boolean draws) {
    int less = depth - 1;
    return switch (random.nextInt(depth == 0 ? 10 : 19)) {
      case 0, 1 -> pick("p0", "p1", "p2", "p3");
      case 2 -> pick("t0", "t1", "t2", "hit", "hit.heavy");
      case 3 -> name("k0", "k1", "k2", "flag");
      case 4 -> "in(" + any(states) + ")";
      case 5 -> "tagged('" + pick("hot", "cold", "whole") + "')";
      case 6 -> named('c', "true");
      case 7 -> text() + pick(" == ", " != ") + text();
      case 8 -> pick(sampled() + ".began", sampled() + ".ended", timerName() + ".ended");
      case 9 -> clock() + pick(" >= short", " == 1 tick", " < 0.05", " > n0 * dt");
      case 10 -> "not (" + condition(less, draws) + ")";
      case 11, 12, 13 ->
          "("
              + condition(less, draws)
              + pick(" and ", " or ")
              + condition(less, draws)
              + pick("", " or p3", " and p2")
              + ")";
      case 14 ->
          number(less, draws)
              + pick(" < ", " <= ", " > ", " >= ", " == ", " != ")
              + number(less, draws);
      case 15 ->
          pick(
              "state_time >= short",
              "long < state_time",
              "state_time == 3 ticks",
              "state_time > n0 * dt");
      case 16 ->
          draws
              ? "chance(" + pick("0.5", "n1 / 4", "random(0, 1)") + ")"
              : "near(" + number(less, false) + ")";
      case 17 -> choice(condition(less, draws), less, draws, condition(less, draws));
      default ->
          pick("near(" + number(less, draws) + ")", "(" + condition(less, draws) + ") == p1");
    };
  }

  String number(int depth, boolean draws) {
    int less = depth - 1;
    return switch (random.nextInt(depth == 0 ? 4 : 10)) {
      case 0 -> name("0", "1", "2.5", "long", "dt", "gain");
      case 1 -> pick("n0", "n1", "hit.damage");
      case 2 -> name("x", "state_time", clock());
      case 3 -> named('v', "1");
      case 4, 5 ->
          "("
              + number(less, draws)
              + pick(" + ", " - ", " * ", " / ", " % ")
              + number(less, draws)
              + ")";
      case 6 -> pick("abs", "floor", "ceil", "sqrt", "-") + "(" + number(less, draws) + ")";
      case 7 ->
          pick("min", "max", "gap") + "(" + number(less, draws) + ", " + number(less, draws) + ")";
      case 8 -> choice(number(less, draws), less, draws, number(less, draws));
      default -> draws ? "random(" + number(less, true) + ", 3)" : "n0";
    };
  }

  private String sampled() {
    return pick("p1", "p3", "flag", named('c', "p0"));
  }

  private String timerName() {
    return name("k0", "k1", "k2");
  }

  private String clock() {
    return pick(sampled() + ".time", timerName() + ".left", "in(" + any(states) + ").time");
  }

  private String choice(String then, int depth, boolean draws, String otherwise) {
    return "(" + then + " if " + condition(depth, draws) + " else " + otherwise + ")";
  }

  String duration() {
    return name(
        "short",
        "long",
        "0",
        "5 ticks",
        "n0 * dt",
        "random(0, 0.1)",
        "1 tick / n1",
        "x * dt",
        "gain * dt",
        "state_time");
  }

  private String text() {
    return pick("surface", word(), word(), named('w', "surface"));
  }

  /** Returns text that every list of words has. */
  private String word() {
    return name("ice", "'grass'", "mood", "hit.kind");
  }

  private String named(char kind, String otherwise) {
    List<String> names = usable.stream().filter(name -> name.charAt(0) == kind).toList();
    return names.isEmpty() ? otherwise : name(any(names));
  }

  /** Picks a name, which now and then is that of a state elsewhere. */
  private String name(String... choices) {
    String name = pick(choices);
    return OWNED.contains(name) && !owners.isEmpty() && chance(0.3)
        ? any(owners) + "." + name
        : name;
  }

  static String quoted(String expression) {
    return '"' + expression + '"';
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  String pick(String... choices) {
    return any(List.of(choices));
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
