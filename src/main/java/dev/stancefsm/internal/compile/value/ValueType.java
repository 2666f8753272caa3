package dev.stancefsm.internal.compile.value;

import java.util.Locale;

/** The type of an expression. */
public enum ValueType {
  BOOLEAN("true or false"),
  NUMBER("a number"),
  TEXT("text");

  private final String phrase;

  ValueType(String phrase) {
    this.phrase = phrase;
  }

  /** Returns the words that follow "is" in a message. */
  public String phrase() {
    return phrase;
  }

  /** Returns "boolean", "number" or "text". */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
