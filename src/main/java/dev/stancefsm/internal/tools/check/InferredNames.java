package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * With no game to check against, any name that a file does not declare is taken for the game's.
 * This warns of those that look like slips: one letter from another name in the file.
 */
final class InferredNames {

  private static final int SHORTEST = 5;
  private static final int LONGEST = 64;
  private static final int SHORTEST_WORD = 4;
  private static final int MAX_NEIGHBOURS = 8;
  private static final int INDEX_BITS = 24;

  /** A name in the file. Only two of one shape (kind and number of arguments) can be confused. */
  private static final class Name {
    final String text;
    final String shape;

    /** Its first use, or null if it is the file's own. */
    final @Nullable Position position;

    int uses;
    boolean reported;

    Name(String text, String shape, @Nullable Position position) {
      this.text = text;
      this.shape = shape;
      this.position = position;
    }
  }

  private final Map<String, Name> byKey = new LinkedHashMap<>();

  private final Model machine;
  private final Problems problems;

  InferredNames(Model machine, Problems problems) {
    this.machine = machine;
    this.problems = problems;
  }

  void report() {
    machine.params().forEach(each -> own(each.name(), each.value().type()));
    machine.vars().forEach(each -> own(each.name(), each.initial().type()));
    machine.triggers().forEach(each -> own(each.name(), ValueType.BOOLEAN));
    machine.timers().forEach(each -> own(each.name(), ValueType.BOOLEAN));
    machine.conditions().forEach(each -> own(each.name(), each.type()));

    own("state_time", ValueType.NUMBER);
    Walk.parts(machine, Expr.Ask.class).forEach(question -> use(question.call()));
    Walk.actions(machine, Action.Call.class).forEach(action -> use(action.call()));
    for (TransitionDef transition : machine.transitions()) {
      if (transition.via() != null) {
        use(transition.via());
      }
    }
    compareAll();
  }

  private void own(String name, ValueType type) {
    String text = WarningText.ownName(name);
    String shape = Signature.Kind.giving(type).id() + 0;
    byKey.put(shape + " " + text, new Name(text, shape, null));
  }

  private void use(GameCall call) {
    String text = call.function().name();
    String shape = call.function().kind().id() + call.arguments().size();
    byKey.computeIfAbsent(shape + " " + text, key -> new Name(text, shape, call.position())).uses++;
  }

  /**
   * Two names one letter apart are the same once a letter is dropped from one or both. So each such
   * shortening is hashed, with its name's index in the low bits, and sorting brings the pairs
   * together.
   */
  private void compareAll() {
    List<Name> names = new ArrayList<>(byKey.values());
    names.removeIf(name -> name.text.length() < SHORTEST - 1 || name.text.length() > LONGEST);
    long[] keys = new long[names.stream().mapToInt(name -> name.text.length() + 1).sum()];
    int count = 0;
    for (int index = 0; index < names.size(); index++) {
      Name name = names.get(index);
      String lower = lower(name.text);
      for (int dropped = -1; dropped < lower.length(); dropped++) {
        if (dropped < 0 || !Character.isDigit(lower.charAt(dropped))) {
          long hash = name.shape.hashCode();
          for (int i = 0; i < lower.length(); i++) {
            hash = i == dropped ? hash : SplitMix.fold(hash, lower.charAt(i));
          }
          keys[count++] = (hash << INDEX_BITS) | index;
        }
      }
    }
    Arrays.sort(keys, 0, count);
    int mask = (1 << INDEX_BITS) - 1;
    for (int i = 0; i < count; i++) {
      for (int j = Math.max(0, i - MAX_NEIGHBOURS); j < i; j++) {
        if (keys[i] != keys[j] && keys[i] >> INDEX_BITS == keys[j] >> INDEX_BITS) {
          compare(names.get((int) keys[j] & mask), names.get((int) keys[i] & mask));
        }
      }
    }
  }

  /** The rarer of the two is taken for the slip. */
  private void compare(Name earlier, Name later) {
    boolean earlierIsOdd = earlier.position != null && earlier.uses < later.uses;
    Name odd = earlierIsOdd ? earlier : later;
    Name usual = earlierIsOdd ? later : earlier;
    if (odd.position != null && !odd.reported && isSlip(odd.text, usual.text)) {
      odd.reported = true;
      problems.add(
          Code.SIMILAR_NAMES,
          odd.position,
          Words.quote(odd.text)
              + " is asked of the game, but is nearly the same as "
              + Words.quote(usual.text),
          Remedy.didYouMean(usual.text).then("If the game has both, check with --bindings."));
    }
  }

  /** Passes over pairs that differ on purpose: attack1, speed_x and can_slide have such twins. */
  static boolean isSlip(String one, String other) {
    String longer = one.length() >= other.length() ? one : other;
    String a = lower(longer);
    String b = lower(one.length() >= other.length() ? other : one);
    if (a.equals(b) || a.replace("_", "").equals(b)) {
      return true;
    } else if (a.length() < SHORTEST || Spelling.distance(a, b) != 1) {
      return false;
    }
    int at = 0;
    while (at < b.length() && a.charAt(at) == b.charAt(at)) {
      at++;
    }
    int start = at;
    while (!startsWord(longer, start)) {
      start--;
    }
    int end = at + 1;
    while (end < longer.length() && !startsWord(longer, end)) {
      end++;
    }
    boolean digit = at < b.length() && a.length() == b.length() && Character.isDigit(b.charAt(at));
    boolean axis =
        a.length() == b.length()
            && at == a.length() - 1
            && a.charAt(at) >= 'x'
            && b.charAt(at) >= 'x';
    return at > start && end - start >= SHORTEST_WORD && !digit && !axis;
  }

  private static boolean startsWord(String name, int at) {
    return at == 0
        || !Character.isLetter(name.charAt(at))
        || !Character.isLetter(name.charAt(at - 1))
        || (Character.isUpperCase(name.charAt(at)) && Character.isLowerCase(name.charAt(at - 1)));
  }

  /** Keeps each letter in its place, which {@link String#toLowerCase} does not promise. */
  private static String lower(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.toLowerCase(letters[i]);
    }
    return new String(letters);
  }
}
