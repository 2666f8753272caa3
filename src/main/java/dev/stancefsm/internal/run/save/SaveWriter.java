package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.StateCopy;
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
  static final int VERSION = 2;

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
    save.put(VERSION_KEY, version());
    save.put("machine", saved.machine());
    save.put("named", saved.named());
    save.put("tick_rate", saved.tickRate());
    save.put("started", saved.started());
    if (saved.phase() == StateCopy.Phase.STOPPED) {
      save.put("stopped", true);
    }
    save.put("tick", saved.tick());
    // As text, since many readers of JSON cannot hold 64 bits in a number.
    save.put("random", Long.toHexString(saved.random()));
    save.put("seed", Long.toHexString(saved.seed()));
    addWaits(null, save);
    for (Cell.Kind kind : Cell.Kind.values()) {
      if (kind != Cell.Kind.WAIT && (isInEveryFormat(kind) || !saved.entries(kind).isEmpty())) {
        save.put(kind.key, section(kind));
      }
    }
    if (!saved.sends().isEmpty()) {
      save.put(SENDS, sends());
    }
    save.put("outline", saved.outline());
    save.put("shared_names", sharedNames);
    return save;
  }

  /** Returns the format in which a state is written. */
  public static int versionOf(Saved saved) {
    return new SaveWriter(saved).version();
  }

  /**
   * The oldest format that holds all of a state, so that only a Stance that would lose some refuses
   * it.
   */
  private int version() {
    boolean old = saved.phase() != StateCopy.Phase.STOPPED && saved.sends().isEmpty();
    for (Saved.Entry entry : saved.entries()) {
      old &=
          isInEveryFormat(entry.kind())
              && entry.type() != Cell.Type.WORD
              && (entry.type() != Cell.Type.AGE || entry.state() != null);
    }
    return old ? 1 : VERSION;
  }

  /** A later kind's key is left out when it would be empty. */
  static boolean isInEveryFormat(Cell.Kind kind) {
    return kind.compareTo(Cell.Kind.TRIGGER) <= 0;
  }

  private Object section(Cell.Kind kind) {
    Map<String, Object> section = new LinkedHashMap<>();
    for (Saved.Entry entry : saved.entries(kind)) {
      Object value = value(entry);
      if (kind == Cell.Kind.AGE) {
        Map<String, Object> state = new LinkedHashMap<>();
        state.put("age", value);
        if (entry.state() != null) {
          addWaits(entry.state(), state);
        }
        value = state;
      }
      String path = path(entry.state());
      section.put(entry.name().isEmpty() ? path : entry.name(), value);
    }
    return kind == Cell.Kind.TRIGGER ? section.keySet() : section;
  }

  /** Waits stand with their state, and in a list, since two may have the same text. */
  private void addWaits(@Nullable OldState state, Map<String, Object> owner) {
    List<Object> waits = new ArrayList<>();
    for (Saved.Entry entry : saved.entries(Cell.Kind.WAIT)) {
      if (Objects.equals(entry.state(), state)) {
        waits.add(new TreeMap<>(Map.of("after", entry.name(), "ticks", value(entry))));
      }
    }
    if (!waits.isEmpty()) {
      owner.put(Cell.Kind.WAIT.key, waits);
    }
  }

  private Object value(Saved.Entry entry) {
    long value = entry.value();
    return switch (entry.type()) {
      case BIT, BOOLEAN -> value != 0;
      case NUMBER -> number(Double.longBitsToDouble(value));
      case WORD -> Map.of(WORD, entry.word());
      case COUNTDOWN, AGE, LENGTH -> ticks(value);
      case SPELL -> value < 0 ? ENDED : value;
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
              Map.of("trigger", send.trigger(), "ticks", ticks(send.ticks()), "fields", fields)));
    }
    return sends;
  }

  private static Object ticks(long ticks) {
    return Ticks.isForever(ticks) ? FOREVER : ticks;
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
