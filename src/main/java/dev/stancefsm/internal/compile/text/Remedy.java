package dev.stancefsm.internal.compile.text;

import java.util.ArrayList;
import java.util.List;

/** What to do about a problem: in words, and as fixes that an editor can make. */
public record Remedy(String text, List<Fix> fixes) {
  public static Remedy of(String text) {
    return new Remedy(text, List.of());
  }

  public static Remedy didYouMean(String word) {
    return replacing(word, "Did you mean " + Words.quote(word) + "?");
  }

  /** Returns words that advise writing a word in place of the one at the problem. */
  public static Remedy replacing(String word, String text) {
    return new Remedy(text, List.of(new Fix.Replace(word, true)));
  }

  /** Returns it with a further sentence. */
  public Remedy then(String sentence) {
    return new Remedy(text + " " + sentence, fixes);
  }

  public Remedy or(Fix fix) {
    List<Fix> more = new ArrayList<>(fixes);
    more.add(fix);
    return new Remedy(text, more);
  }

  /** Returns it with the fix of declaring a name under one of some keys. */
  public Remedy orDeclare(String name, String... keys) {
    return or(new Fix.Declare(name, List.of(keys)));
  }
}
