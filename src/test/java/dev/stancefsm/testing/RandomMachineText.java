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
    lines.add("triggers: " + (root ? "[t0, t1, t2]" : "t2"));
    for (String key : List.of("conditions", "values")) {
      lines.add(key + ":");
      for (String name : NAMED) {
        if (name.startsWith("c") == key.equals("conditions") && (root || OWNED.contains(name))) {
          lines.add("  " + name + ": " + quoted(formula(name)));
        }
      }
    }
    lines.add("timers:");
    lines.add(
        "  k0: {start: " + quoted(condition(1, true)) + ", lasts: " + quoted(duration()) + "}");
    if (root) {
      lines.add("  k1: {lasts: " + quoted(duration()) + "}");
    }
    return lines;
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
      actions.add(chance(0.15) ? conditional() : quoted(action()));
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

  private String action() {
    return switch (random.nextInt(9)) {
      case 0 -> name("x") + pick(" =", " +=", " -=") + " clamp(" + number(2, true) + ", -3, 3)";
      case 1 -> "flag = " + condition(1, true);
      case 2 -> "start(" + name("k0", "k1") + ")";
      case 3 -> "consume(" + name("k0", "k1, t0", "t1", "t2") + ")";
      case 4 -> "send(" + any(RandomMachine.TRIGGERS) + ")";
      case 5 -> "mix(" + condition(1, true) + ", " + number(2, true) + ", " + text() + ")";
      case 6 -> "show(" + number(2, true) + ")";
      case 7 -> name("mood") + " = " + pick(word(), choice(word(), 1, true, word()));
      default -> "poke";
    };
  }

  String condition(int depth, boolean draws) {
    int less = depth - 1;
    return switch (random.nextInt(depth == 0 ? 8 : 17)) {
      case 0, 1 -> pick("p0", "p1", "p2", "p3");
      case 2 -> any(RandomMachine.TRIGGERS);
      case 3 -> name("k0", "k1", "flag");
      case 4 -> "in(" + any(states) + ")";
      case 5 -> "tagged('" + pick("hot", "cold", "whole") + "')";
      case 6 -> named('c', "true");
      case 7 -> text() + pick(" == ", " != ") + text();
      case 8 -> "not (" + condition(less, draws) + ")";
      case 9, 10, 11 ->
          "("
              + condition(less, draws)
              + pick(" and ", " or ")
              + condition(less, draws)
              + pick("", " or p3", " and p2")
              + ")";
      case 12 ->
          number(less, draws)
              + pick(" < ", " <= ", " > ", " >= ", " == ", " != ")
              + number(less, draws);
      case 13 ->
          pick(
              "state_time >= short",
              "long < state_time",
              "state_time == 3 ticks",
              "state_time > n0 * dt");
      case 14 ->
          draws
              ? "chance(" + pick("0.5", "n1 / 4", "random(0, 1)") + ")"
              : "near(" + number(less, false) + ")";
      case 15 -> choice(condition(less, draws), less, draws, condition(less, draws));
      default ->
          pick("near(" + number(less, draws) + ")", "(" + condition(less, draws) + ") == p1");
    };
  }

  String number(int depth, boolean draws) {
    int less = depth - 1;
    return switch (random.nextInt(depth == 0 ? 4 : 10)) {
      case 0 -> name("0", "1", "2.5", "long", "dt", "gain");
      case 1 -> pick("n0", "n1");
      case 2 -> name("x", "state_time");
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
    return name("ice", "'grass'", "mood");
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
