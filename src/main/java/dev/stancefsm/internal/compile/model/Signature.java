package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Something that the game provides, as a definition sees it.
 *
 * @param sensors the sensors to run before it is read
 */
public record Signature(
    String name,
    Kind kind,
    List<ValueType> parameters,
    List<Signature> sensors,
    String description) {

  /** Actions and sensors each have a namespace of their own; the other kinds share one. */
  public enum Kind {
    PREDICATE,
    NUMBER,
    TEXT,
    SWITCHER,
    ACTION,
    SENSOR;

    public static Kind giving(ValueType type) {
      return type == ValueType.BOOLEAN ? PREDICATE : type == ValueType.NUMBER ? NUMBER : TEXT;
    }

    /** Returns a key that two names share just if they are the same name in the same namespace. */
    public String key(String name) {
      return this == ACTION || this == SENSOR ? id() + " " + name : name;
    }

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public String key() {
    return kind.key(name);
  }

  /** Returns the type of the answer: text for a switcher, which answers with a state's name. */
  public ValueType type() {
    return kind == Kind.PREDICATE
        ? ValueType.BOOLEAN
        : kind == Kind.NUMBER ? ValueType.NUMBER : ValueType.TEXT;
  }

  /** Returns the name with its parameters' types, such as {@code impulse(number)}. */
  public String usage() {
    List<String> types = new ArrayList<>();
    for (ValueType type : parameters) {
      types.add(type.id());
    }
    return types.isEmpty() ? name : name + "(" + String.join(", ", types) + ")";
  }

  /** Returns a call with these arguments as a definition would write it. */
  public String call(List<Value> arguments) {
    List<String> values = new ArrayList<>();
    for (Value argument : arguments) {
      values.add(argument.toString());
    }
    return values.isEmpty() ? name : name + "(" + String.join(", ", values) + ")";
  }
}
