package dev.stancefsm.internal.tools.bindings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways to spell a file's names in Java. Any text at all gets a valid identifier. */
public enum JavaNames {
  /** {@code WALL_RUN}. */
  CONSTANT,
  /** {@code wallRun}, for methods and their parameters. */
  MEMBER,
  /** {@code WallRun}. */
  TYPE;

  private static final Set<String> KEYWORDS =
      words(
          "_ abstract assert boolean break byte case catch char class const continue default do"
              + " double else enum extends false final finally float for goto if implements import"
              + " instanceof int interface long native new null package private protected public"
              + " return short static strictfp super switch synchronized this throw throws"
              + " transient true try void volatile while");

  private static final Set<String> METHODS_OF_OBJECT =
      words("clone equals finalize getClass hashCode notify notifyAll toString wait");

  /** The generated code itself uses these, so no generated type may hide one. */
  private static final Set<String> TYPES_IN_USE =
      words(
          "IllegalArgumentException List Params Registry Send StateMachine States String Tags Timers Triggers Type Vars");

  private static final Pattern BETWEEN_WORDS =
      Pattern.compile(
          "[^\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private static final String IDENTIFIER = "[\\p{L}_][\\p{L}\\p{Nd}_]*";

  /** A type's name becomes part of a file's, which cannot be long. */
  private static final int LONGEST_TYPE = 60;

  /** Returns whether text can follow {@code package}. */
  public static boolean isPackage(String text) {
    return Arrays.stream(text.split("\\.", -1))
        .allMatch(part -> part.matches(IDENTIFIER) && !KEYWORDS.contains(part));
  }

  /** Returns whether text can be the name of the generated interface. */
  public static boolean isInterface(String text) {
    return text.matches("(?=\\p{Lu})" + IDENTIFIER) && !TYPES_IN_USE.contains(text);
  }

  /**
   * Returns a distinct identifier for each name, in the same order. Where several come out alike,
   * the later ones end in {@code _2}, {@code _3} and so on.
   *
   * @param taken identifiers that the same scope already has
   */
  List<String> distinct(List<String> names, String... taken) {
    Set<String> used = new HashSet<>();
    for (String each : taken) {
      used.add(key(each));
    }
    List<String> spelt = new ArrayList<>();
    List<Integer> clashes = new ArrayList<>();
    for (String name : names) {
      String identifier = spell(name);
      if (!used.add(key(identifier))) {
        clashes.add(spelt.size());
      }
      spelt.add(identifier);
    }
    // Numbering comes last, so that it never takes the plain spelling of another name.
    for (int clash : clashes) {
      int number = 2;
      while (!used.add(key(spelt.get(clash) + "_" + number))) {
        number++;
      }
      spelt.set(clash, spelt.get(clash) + "_" + number);
    }
    return spelt;
  }

  /** Each type has a file, and many file systems ignore case. */
  private String key(String identifier) {
    return this == TYPE ? identifier.toLowerCase(Locale.ROOT) : identifier;
  }

  private String spell(String name) {
    List<String> words = new ArrayList<>();
    for (String word : BETWEEN_WORDS.split(name, -1)) {
      if (!word.isEmpty()) {
        words.add(spell(word, words.isEmpty()));
      }
    }
    String joined =
        words.isEmpty() ? spell("unnamed", true) : String.join(this == CONSTANT ? "_" : "", words);
    if (this == TYPE && joined.codePointCount(0, joined.length()) > LONGEST_TYPE) {
      joined = joined.substring(joined.offsetByCodePoints(joined.length(), -LONGEST_TYPE));
    }
    if (!Character.isLetter(joined.codePointAt(0))) {
      return "_" + joined;
    }
    boolean reserved =
        KEYWORDS.contains(joined)
            || METHODS_OF_OBJECT.contains(joined)
            || TYPES_IN_USE.contains(joined);
    return reserved ? joined + "_" : joined;
  }

  private String spell(String word, boolean first) {
    int capitals =
        switch (this) {
          case CONSTANT -> word.length();
          case MEMBER -> first ? 0 : word.offsetByCodePoints(0, 1);
          case TYPE -> word.offsetByCodePoints(0, 1);
        };
    return word.substring(0, capitals).toUpperCase(Locale.ROOT)
        + word.substring(capitals).toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String spaced) {
    return Set.copyOf(Arrays.asList(spaced.split(" ", -1)));
  }
}
