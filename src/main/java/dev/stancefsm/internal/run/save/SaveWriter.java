package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.StateCopy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes a save as JSON. Equal states give equal text on every JVM. */
public final class SaveWriter {
  static final String VERSION_KEY = "stance_save";
  static final int VERSION = 3;

  /** A word stands under this key, since bare text spells the numbers that JSON lacks. */
  static final String WORD = "word";

  static final String SENDS = "sends";
  static final String ENDED = "ended";
  static final String FOREVER = "forever";

  private final Saved saved;
  private final Set<String> sharedNames = new TreeSet<>();

  private SaveWriter(Saved saved) {
    this.saved = saved;
  }

  public static String write(Saved saved) {
    return Json.write(new SaveWriter(saved).save());
  }

  private Map<String, Object> save() {
    Map<String, Object> save = new LinkedHashMap<>();
    save.put(VERSION_KEY, VERSION);
    save.put("machine", saved.machine());

    if (saved.variant() != null) {
      save.put("variant", saved.variant());
    }
    save.put("tick_rate", saved.tickRate());
    save.put("started", saved.started());
    if (saved.phase() == StateCopy.Phase.STOPPED) {
      save.put("stopped", true);
    }
    save.put("tick", saved.tick());
    // As text, since many readers of JSON cannot hold 64 bits in a number.
    save.put("random", Long.toHexString(saved.random()));
    save.put("seed", Long.toHexString(saved.seed()));
    addDetails(null, save);
    for (Cell.Kind kind : Cell.Kind.values()) {
      if (hasSection(kind)) {
        save.put(kind.key, section(kind));
      }
    }
    save.put(SENDS, sends());

    save.put("shared_names", sharedNames);
    return save;
  }

  static boolean hasSection(Cell.Kind kind) {
    return !kind.isDetail() && kind != Cell.Kind.VALUE;
  }

  private Object section(Cell.Kind kind) {
    Map<String, Object> section = new LinkedHashMap<>();
    for (Saved.Entry entry : saved.entries(kind)) {
      Object value = value(entry);
      if (kind == Cell.Kind.AGE) {
        Map<String, Object> state = new LinkedHashMap<>();
        state.put("age", value);
        if (entry.state() != null) {
          addDetails(entry.state(), state);
        }
        value = state;
      } else if (kind == Cell.Kind.STEP) {
        value = new TreeMap<>(Map.of("after", entry.word(), "ticks", value));
      }
      String path = path(entry.state());
      section.put(entry.name().isEmpty() ? path : entry.name(), value);
    }
    return kind == Cell.Kind.TRIGGER ? section.keySet() : section;
  }

  /**
   * These stand with their state. Those of an {@code after} are in lists, since two may have one
   * text.
   */
  private void addDetails(@Nullable OldState state, Map<String, Object> owner) {
    Map<String, List<Object>> lists = new LinkedHashMap<>();
    for (Saved.Entry entry : saved.entries()) {
      Cell.Kind kind = entry.kind();
      if (!kind.isDetail() || !Objects.equals(entry.state(), state)) {
        continue;
      }
      if (kind == Cell.Kind.WAIT || kind == Cell.Kind.ACTED) {
        lists
            .computeIfAbsent(kind.key, unused -> new ArrayList<>())
            .add(
                new TreeMap<>(
                    Map.of(
                        "after",
                        entry.name(),
                        kind == Cell.Kind.WAIT ? "ticks" : kind.key,
                        value(entry))));
      } else if (kind == Cell.Kind.MISSED && entry.value() != 0) {
        lists.computeIfAbsent(kind.key, unused -> new ArrayList<>()).add(entry.name());
      } else if (kind == Cell.Kind.SCALE || entry.value() != 0) {
        owner.put(kind.key, value(entry));
      }
    }
    owner.putAll(lists);
  }

  private Object value(Saved.Entry entry) {
    long value = entry.value();
    return switch (entry.type()) {
      case BIT, BOOLEAN -> value != 0;
      case NUMBER -> number(Double.longBitsToDouble(value));
      case WORD -> Map.of(WORD, entry.word());
      case COUNTDOWN, AGE, STOPWATCH, LENGTH -> ticks(value, entry.unit());
      case TRUE_FOR -> value < 0 ? ENDED : value;
      case STATE -> {
        OldState remembered = Objects.requireNonNull(entry.remembered());
        noteSharedNames(remembered);
        yield remembered.name();
      }
    };
  }

  private List<Object> sends() {
    List<Object> sends = new ArrayList<>();
    for (Saved.Send send : saved.sends()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (Saved.Entry field : send.fields()) {
        fields.put(field.name().substring(send.trigger().length() + 1), value(field));
      }
      sends.add(
          new TreeMap<>(
              Map.of(
                  "trigger",
                  send.trigger(),
                  "ticks",
                  ticks(send.delay(), send.unit()),
                  "fields",
                  fields)));
    }
    return sends;
  }

  /** Eight decimals tell apart any two times on a scaled clock. */
  private static Object ticks(long time, long unit) {
    if (Ticks.isForever(time)) {
      return FOREVER;
    }
    return time % unit == 0
        ? time / unit
        : new Json.Digits(
            BigDecimal.valueOf(time)
                .divide(BigDecimal.valueOf(unit), 8, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString());
  }

  private static Object number(double number) {
    String text = Words.number(number);
    return Double.isFinite(number)
        ? new Json.Digits(Double.compare(number, -0.0) == 0 ? "-0.0" : text)
        : text;
  }

  private String path(@Nullable OldState state) {
    noteSharedNames(state);
    return state == null ? "" : state.path();
  }

  private void noteSharedNames(@Nullable OldState state) {
    for (OldState part = state; part != null; part = part.parent()) {
      if (!part.unique()) {
        sharedNames.add(part.name());
      }
    }
  }
}
