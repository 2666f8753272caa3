package dev.stancefsm.internal.compile.value;

import dev.stancefsm.internal.compile.text.Words;

/** A boolean (held as 0 or 1), a number or text. The part that does not apply is 0 or empty. */
public record Value(ValueType type, double number, String text) {
  public static final Value TRUE = new Value(ValueType.BOOLEAN, 1, "");
  public static final Value FALSE = new Value(ValueType.BOOLEAN, 0, "");

  public static Value of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Value of(double value) {
    return new Value(ValueType.NUMBER, value, "");
  }

  public static Value of(String value) {
    return new Value(ValueType.TEXT, 0, value);
  }

  /** Returns false, 0 or empty text. */
  public static Value zero(ValueType type) {
    return new Value(type, 0, "");
  }

  /** Reads a boolean or a number from the word that {@link #bits} made. */
  public static Value ofBits(ValueType type, long bits) {
    return type == ValueType.BOOLEAN ? of(bits != 0) : of(Double.longBitsToDouble(bits));
  }

  public boolean isTrue() {
    return number != 0;
  }

  /** Returns a boolean or a number as a machine's slot holds it. */
  public long bits() {
    return type == ValueType.BOOLEAN ? (long) number : Double.doubleToLongBits(number);
  }

  /** Compares as a person would: 0 matches -0, and NaN matches NaN. */
  public boolean matches(Value other) {
    return type == other.type
        && text.equals(other.text)
        && (number == other.number || (Double.isNaN(number) && Double.isNaN(other.number)));
  }

  /** Returns an expression that gives exactly this value. */
  public String expression() {
    if (type != ValueType.NUMBER) {
      return toString();
    } else if (Double.isNaN(number)) {
      return "0 / 0";
    } else if (Double.isInfinite(number)) {
      return number > 0 ? "1 / 0" : "-1 / 0";
    }
    return number == 0 && 1 / number < 0 ? "-0" : Words.number(number);
  }

  @Override
  public String toString() {
    return switch (type) {
      case BOOLEAN -> Boolean.toString(isTrue());
      case NUMBER -> Words.number(number);
      case TEXT -> {
        if (!text.contains("'")) {
          yield "'" + text + "'";
        }
        yield text.contains("\"") ? "\u201c" + text + "\u201d" : "\"" + text + "\"";
      }
    };
  }
}
