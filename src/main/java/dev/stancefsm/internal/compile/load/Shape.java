package dev.stancefsm.internal.compile.load;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What belongs at a place in a file. The items of a list have the list's shape. */
public enum Shape {
  // Maps whose keys are the format's. An action and a send may be one value instead.
  FILE,
  STATE,
  TRANSITION,
  TIMER,
  ACTION,
  TABLE,
  VARIANTS,
  SCENARIO_FILE,
  SCENARIO,
  STEP,
  EXPECT,
  DURING,
  SEND,
  RULE,
  ASSUME,

  // Maps whose keys declare names.
  STATES,
  TEMPLATES,
  PARAMS,
  VARS,
  TRIGGERS,
  FIELDS,
  TIMERS,
  CONDITIONS,
  VALUES,
  RENAMED,

  // A scenario file's maps of its machine's names.
  GIVEN_PARAMS,
  GIVEN_VARS,
  ANSWERS,
  NUMBERS,

  /** The headers of a sheet, each with what it gives. */
  COLUMNS,

  // Names.
  /** A definition's file, or a definition in its place. */
  MACHINE,
  BASE,
  SHEET,
  VARIANT,
  TARGET,
  CHILD,
  ANY_STATE,
  TRIGGER,
  PARAM,
  VAR,
  QUESTION,
  /** A trigger, a question or a var. */
  INPUT,
  OWN_NAME,
  TAG,

  // The language of expressions.
  CONDITION,
  /** A condition that may ask what the last tick did. */
  QUERY,
  NUMBER,
  DURATION,
  CONSTANT,
  SWITCHER,
  CALLS,

  // Plain values.
  FLAG,
  HISTORY,
  VERSION,
  TICK_RATE,
  COUNT,
  SEED,
  TEXT;

  /**
   * A row of the {@link KeyTable}.
   *
   * @param list whether it takes a list too
   * @param needsOne whether that list may not be empty
   */
  public record Key(
      String name,
      Shape value,
      boolean list,
      boolean needsOne,
      String example,
      String description) {}

  /**
   * A shape's rows are read when they are first needed, so that a game's first load stays quick.
   */
  private record Rows(List<Key> keys, List<String> names) {}

  @SuppressWarnings("ImmutableEnumChecker") // It is a cache, and two threads would fill it alike.
  private @Nullable Rows rows;

  private Rows rows() {
    Rows known = rows;
    if (known == null) {
      List<Key> keys = new ArrayList<>();
      List<String> names = new ArrayList<>();
      for (String row : KeyTable.of(this).split("\n", -1)) {
        String[] cells = row.split("\\|", -1);
        if (cells.length > 1) {
          String value = cells[1].trim();
          boolean list = value.endsWith("*") || value.endsWith("+");
          Shape shape = valueOf(value.substring(0, value.length() - (list ? 1 : 0)));
          keys.add(
              new Key(
                  cells[0].trim(),
                  shape,
                  list,
                  value.endsWith("+"),
                  cells[2].trim(),
                  cells[3].trim()));
          names.add(cells[0].trim());
        }
      }
      known = new Rows(List.copyOf(keys), List.copyOf(names));
      rows = known;
    }
    return known;
  }

  /** Returns the names of its keys, if those are the format's; otherwise none. */
  public List<String> keys() {
    return rows().names();
  }

  public @Nullable Key key(String name) {
    int index = keys().indexOf(name);
    return index < 0 ? null : rows().keys().get(index);
  }

  /** Returns whether it is a map whose keys declare names. */
  public boolean declares() {
    return compareTo(STATES) >= 0 && compareTo(RENAMED) <= 0;
  }

  /** Returns whether it is written in the language of expressions and actions. */
  public boolean isFormula() {
    return (compareTo(CONDITION) >= 0 && compareTo(CALLS) <= 0)
        || this == ACTION
        || this == TRIGGER
        || this == SEND
        || this == QUESTION;
  }

  /** Returns whether it is a plain value, which names nothing. */
  public boolean isPlain() {
    return compareTo(FLAG) >= 0;
  }

  /** Returns the shape of the value of one of this map's entries. */
  public Shape under(Node.Entry entry) {
    Shape shape = under(keys().isEmpty() ? entry.key().text() : entry.keyword());
    if ((shape == TABLE || shape == VARIANTS) && entry.value() instanceof Node.Scalar) {
      return SHEET;
    }
    return shape != MACHINE
        ? shape
        : Node.itemsOf(entry.value()).stream().anyMatch(Node.Mapping.class::isInstance)
            ? FILE
            : BASE;
  }

  /** Returns the shape of the value of a key, which is in lower case if it is the format's. */
  public Shape under(String name) {
    Key key = key(name);
    if (key != null) {
      return key.value();
    }
    return switch (this) {
      case STATES, TEMPLATES -> STATE;
      case TIMERS -> TIMER;
      case TRIGGERS -> FIELDS;
      case CONDITIONS -> CONDITION;
      case VALUES -> NUMBER;
      case PARAMS, VARS, FIELDS, GIVEN_PARAMS, GIVEN_VARS, ANSWERS, NUMBERS -> CONSTANT;
      case RENAMED -> OWN_NAME;
      default -> TEXT;
    };
  }
}
