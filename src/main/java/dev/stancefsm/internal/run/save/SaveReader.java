package dev.stancefsm.internal.run.save;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.text.Decimal;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what {@link SaveWriter} wrote, and refuses anything else with a {@link BadSave}. */
public final class SaveReader {
  /** Nine hundred years at the fastest tick rate, and small enough to scale to any other. */
  private static final long LAST_TICK = 1L << 47;

  /** The keys that may be left out, whether of a save or of an active state. */
  private static final List<String> OPTIONAL =
      List.of(
          "stopped",
          "waits",
          "acted",
          "paused",
          "time_scale",
          "missed",
          "params",
          "fields",
          "samples",
          "sample_times",
          "steps",
          "sends");

  private final Map<?, ?> save;
  private final long version;
  private final Set<String> sharedNames;
  private final StateCopy.Phase phase;
  private final long tick;
  private final List<Saved.Entry> entries = new ArrayList<>();

  private SaveReader(Map<?, ?> save, long version) {
    this.version = version;
    this.save = save;
    this.sharedNames = new HashSet<>(names("shared_names"));
    boolean started = field(save, "started", Boolean.class);
    boolean stopped = save.containsKey("stopped") && field(save, "stopped", Boolean.class);
    this.phase =
        stopped
            ? StateCopy.Phase.STOPPED
            : started ? StateCopy.Phase.STARTED : StateCopy.Phase.CREATED;
    this.tick = whole(save.get("tick"), "tick", 0, started ? LAST_TICK : 0);
  }

  public static Saved read(String text) {
    Object value;
    try {
      value = Json.read(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (IOException broken) {
      JsonLocation at = broken instanceof JsonProcessingException json ? json.getLocation() : null;
      throw new BadSave(
          "the save is cut short or damaged: it stops being JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
    if (!(value instanceof Map<?, ?> save && save.containsKey(SaveWriter.VERSION_KEY))) {
      throw new BadSave(
          value == null
              ? "the save is empty"
              : "this is not a Stance save: it has no '" + SaveWriter.VERSION_KEY + "'");
    }
    long version =
        whole(save.get(SaveWriter.VERSION_KEY), SaveWriter.VERSION_KEY, 1, Long.MAX_VALUE);
    if (version > SaveWriter.VERSION) {
      throw new BadSave(
          "the save has format "
              + version
              + ", from a newer Stance; this one reads up to format "
              + SaveWriter.VERSION);
    }
    return new SaveReader(save, version).saved();
  }

  private Saved saved() {
    addDetails(null, save);
    for (Cell.Kind kind : Cell.Kind.values()) {
      if (kind == Cell.Kind.TRIGGER) {
        for (String name : names(kind.key)) {
          entries.add(new Saved.Entry(kind, null, name, Cell.Type.BIT, 1));
        }
      } else if (SaveWriter.hasSection(kind) && has(kind.key)) {
        Map<?, ?> section = field(save, kind.key, Map.class);
        for (Map.Entry<?, ?> each : section.entrySet()) {
          entries.add(entry(kind, (String) each.getKey(), each.getValue()));
        }
      }
    }
    return new Saved(
        field(save, "machine", String.class),
        version >= 3 && save.containsKey("variant") ? field(save, "variant", String.class) : null,
        (int) whole(save.get("tick_rate"), "tick_rate", 1, 10_000),
        phase,
        tick,
        bits("random"),
        bits("seed"),
        entries,
        sends());
  }

  /** Before format 3, some sections were left out when they were empty. */
  private boolean has(String section) {
    return version >= 3 || !OPTIONAL.contains(section) || save.containsKey(section);
  }

  private List<Saved.Send> sends() {
    List<Saved.Send> sends = new ArrayList<>();
    for (Object each :
        has(SaveWriter.SENDS) ? field(save, SaveWriter.SENDS, List.class) : List.of()) {
      Map<?, ?> send = as(each, SaveWriter.SENDS, Map.class);
      Map<?, ?> given = field(send, "fields", Map.class);
      String trigger = field(send, "trigger", String.class);
      List<Saved.Entry> fields = new ArrayList<>();
      for (Map.Entry<?, ?> field : given.entrySet()) {
        fields.add(entry(Cell.Kind.FIELD, trigger + "." + field.getKey(), field.getValue()));
      }
      Saved.Entry delay =
          time(Cell.Kind.TRIGGER, null, "ticks", Cell.Type.COUNTDOWN, send.get("ticks"));
      if (delay.value() == 0 || sends.size() == SendQueue.MAX) {
        throw damaged(SaveWriter.SENDS);
      }
      sends.add(new Saved.Send(trigger, delay.value(), delay.unit(), fields));
    }
    return sends;
  }

  private Saved.Entry entry(Cell.Kind kind, String key, Object value) {
    return switch (kind) {
      case AGE -> active(key, value);
      case HISTORY, PREVIOUS ->
          memory(kind, key.isEmpty() ? null : state(key), as(value, kind.key, String.class));
      case STEP -> step(key, value);
      case TIMER -> time(kind, owner(key), key, Cell.Type.COUNTDOWN, value);
      case TIME -> time(kind, owner(key), key, Cell.Type.STOPWATCH, value);
      case VAR, PARAM -> Saved.Entry.of(kind, owner(key), key, value(value, key));
      case FIELD -> Saved.Entry.of(kind, null, key, value(value, key));
      case SAMPLE ->
          new Saved.Entry(
              kind,
              owner(key),
              key,
              Cell.Type.TRUE_FOR,
              SaveWriter.ENDED.equals(value) ? -1 : whole(value, key, 0, tick + 1));
      case WAIT, ACTED, PAUSED, SCALE, MISSED, TRIGGER, VALUE ->
          throw new AssertionError(kind + " has no such section");
    };
  }

  private Saved.Entry step(String key, Object value) {
    Map<?, ?> step = version < 3 ? Map.of("after", "", "ticks", value) : as(value, key, Map.class);
    Saved.Entry left =
        time(Cell.Kind.STEP, owner(key), key, Cell.Type.COUNTDOWN, step.get("ticks"));
    return new Saved.Entry(
        left.kind(),
        left.state(),
        key,
        left.type(),
        left.value(),
        left.unit(),
        field(step, "after", String.class),
        null);
  }

  private Saved.Entry active(String path, Object value) {
    if (phase != StateCopy.Phase.STARTED) {
      throw damaged("active");
    }
    Map<?, ?> fields = as(value, "age", Map.class);
    OldState state = path.isEmpty() ? null : state(path);
    if (state != null) {
      addDetails(state, fields);
    }
    Saved.Entry age = time(Cell.Kind.AGE, state, "", Cell.Type.AGE, fields.get("age"));
    // Only a time scale can have made a state older than its machine.
    if (version < 3 && age.value() > tick) {
      throw damaged("age");
    }
    return age;
  }

  /** History names a child of its state, and {@code previous} a sibling. */
  private Saved.Entry memory(Cell.Kind kind, @Nullable OldState state, String name) {
    OldState parent = kind == Cell.Kind.PREVIOUS && state != null ? state.parent() : state;
    return new Saved.Entry(kind, state, "", Cell.Type.STATE, 0, 1, "", under(parent, name));
  }

  private void addDetails(@Nullable OldState state, Map<?, ?> owner) {
    refuseMisspeltKeys(owner);
    for (Object each : optionalList(owner, Cell.Kind.WAIT)) {
      Map<?, ?> wait = as(each, "after", Map.class);
      long ticks =
          SaveWriter.FOREVER.equals(wait.get("ticks"))
              ? Ticks.FOREVER
              : whole(wait.get("ticks"), "ticks", 0, Ticks.FOREVER);
      entries.add(
          new Saved.Entry(
              Cell.Kind.WAIT, state, field(wait, "after", String.class), Cell.Type.LENGTH, ticks));
    }
    for (Object each : optionalList(owner, Cell.Kind.ACTED)) {
      Map<?, ?> once = as(each, "after", Map.class);
      addBit(
          Cell.Kind.ACTED,
          state,
          field(once, "after", String.class),
          field(once, "acted", Boolean.class));
    }
    for (Object name : optionalList(owner, Cell.Kind.MISSED)) {
      addBit(Cell.Kind.MISSED, state, as(name, Cell.Kind.MISSED.key, String.class), true);
    }
    if (owner.containsKey(Cell.Kind.PAUSED.key)) {
      addBit(Cell.Kind.PAUSED, state, "", field(owner, Cell.Kind.PAUSED.key, Boolean.class));
    }
    if (owner.containsKey(Cell.Kind.SCALE.key)) {
      double scale = Decimal.read(field(owner, Cell.Kind.SCALE.key, Json.Digits.class).text());
      entries.add(Saved.Entry.of(Cell.Kind.SCALE, state, "", Value.of(Ticks.asScale(scale))));
    }
  }

  /** A game may add keys of its own, but one that is nearly ours would lose what it holds. */
  private static void refuseMisspeltKeys(Map<?, ?> owner) {
    for (Object key : owner.keySet()) {
      for (String ours : OPTIONAL) {
        if (!owner.containsKey(ours) && Spelling.distance((String) key, ours) == 1) {
          throw damaged(ours);
        }
      }
    }
  }

  private static List<?> optionalList(Map<?, ?> owner, Cell.Kind kind) {
    return owner.containsKey(kind.key) ? field(owner, kind.key, List.class) : List.of();
  }

  private void addBit(Cell.Kind kind, @Nullable OldState state, String name, boolean set) {
    entries.add(new Saved.Entry(kind, state, name, Cell.Type.BIT, set ? 1 : 0));
  }

  private @Nullable OldState owner(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? null : state(name.substring(0, dot));
  }

  private OldState state(String path) {
    String[] names = path.split("\\.", -1);
    if (names.length > Limits.STATE_LEVELS) {
      throw damaged(path);
    }
    OldState state = under(null, names[0]);
    for (int i = 1; i < names.length; i++) {
      state = under(state, names[i]);
    }
    return state;
  }

  private OldState under(@Nullable OldState parent, String name) {
    return OldState.under(parent, name, !sharedNames.contains(name));
  }

  /** TeaVM has no {@code Long.parseUnsignedLong}. */
  private long bits(String key) {
    String hex = field(save, key, String.class);
    long bits = 0;
    for (int i = 0; i == 0 || i < hex.length(); i++) {
      int digit = hex.isEmpty() ? -1 : Character.digit(hex.charAt(i), 16);
      if (digit < 0 || bits >>> 60 != 0) {
        throw damaged(key);
      }
      bits = (bits << 4) | digit;
    }
    return bits;
  }

  private List<String> names(String key) {
    List<String> names = new ArrayList<>();
    for (Object name : field(save, key, List.class)) {
      names.add(as(name, key, String.class));
    }
    return names;
  }

  private static Value value(Object value, String key) {
    if (value instanceof Boolean flag) {
      return Value.of(flag);
    } else if (value instanceof Map<?, ?> word) {
      return Value.of(as(word.get(SaveWriter.WORD), key, String.class));
    }
    boolean odd =
        value instanceof String text && List.of("NaN", "Infinity", "-Infinity").contains(text);
    return Value.of(Decimal.read(odd ? (String) value : as(value, key, Json.Digits.class).text()));
  }

  /** Reads ticks, which may have a fraction. */
  private static Saved.Entry time(
      Cell.Kind kind,
      @Nullable OldState state,
      String name,
      Cell.Type type,
      @Nullable Object value) {
    String key = name.isEmpty() ? "age" : name;
    boolean counts = type == Cell.Type.COUNTDOWN;
    if (counts && SaveWriter.FOREVER.equals(value)) {
      return new Saved.Entry(kind, state, name, type, Ticks.FOREVER);
    }
    String digits = as(value, key, Json.Digits.class).text();
    if (!digits.matches("\\d{1,12}\\.\\d{0,30}[1-9]0*")) {
      return new Saved.Entry(
          kind, state, name, type, whole(value, key, 0, counts ? Ticks.FOREVER : 2 * Clock.FAR));
    }
    long units =
        new BigDecimal(digits)
            .multiply(BigDecimal.valueOf(Ticks.UNIT))
            .setScale(0, RoundingMode.HALF_UP)
            .longValue();
    return new Saved.Entry(kind, state, name, type, units, Ticks.UNIT, "", null);
  }

  private static long whole(@Nullable Object value, String key, long least, long most) {
    try {
      long whole = new BigDecimal(as(value, key, Json.Digits.class).text()).longValueExact();
      if (whole < least || whole > most) {
        throw damaged(key);
      }
      return whole;
    } catch (ArithmeticException | NumberFormatException notWhole) {
      throw damaged(key);
    }
  }

  private static <T> T field(Map<?, ?> owner, String key, Class<T> type) {
    return as(owner.get(key), key, type);
  }

  private static <T> T as(@Nullable Object value, String key, Class<T> type) {
    if (value == null || !type.isInstance(value)) {
      throw damaged(key);
    }
    return type.cast(value);
  }

  private static BadSave damaged(String key) {
    return new BadSave(
        "the save is damaged: " + Words.quote(key) + " is missing or has an impossible value");
  }
}
