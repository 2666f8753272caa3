package dev.stancefsm.internal.run.save;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.OldState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what {@link SaveWriter} wrote, and refuses anything else with a {@link BadSave}. */
public final class SaveReader {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  /** Nine hundred years at the fastest tick rate, and small enough to scale to any other. */
  private static final long LAST_TICK = 1L << 47;

  private final JsonNode save;
  private final Set<String> sharedNames;

  private SaveReader(JsonNode save) {
    this.save = save;
    this.sharedNames = new HashSet<>(names("shared_names"));
  }

  public static Saved read(String text) {
    JsonNode save;
    try {
      save = JSON.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (JsonProcessingException broken) {
      JsonLocation at = broken.getLocation();
      throw new BadSave(
          "the save is cut short or damaged: it stops being JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
    if (!save.has(SaveWriter.VERSION_KEY)) {
      throw new BadSave(
          save.isMissingNode()
              ? "the save is empty"
              : "this is not a Stance save: it has no '" + SaveWriter.VERSION_KEY + "'");
    }
    long version =
        whole(save.path(SaveWriter.VERSION_KEY), SaveWriter.VERSION_KEY, 1, Long.MAX_VALUE);
    if (version > SaveWriter.VERSION) {
      throw new BadSave(
          "the save has format "
              + version
              + ", from a newer Stance; this one reads up to format "
              + SaveWriter.VERSION);
    }
    return new SaveReader(save).saved();
  }

  private Saved saved() {
    boolean started = field(save, "started", JsonNodeType.BOOLEAN).booleanValue();
    long tick = whole(save.path("tick"), "tick", 0, started ? LAST_TICK : 0);
    List<Saved.Active> active = new ArrayList<>();
    for (Map.Entry<String, JsonNode> state : entries("active")) {
      if (!started || state.getKey().isEmpty()) {
        throw damaged("active");
      }
      active.add(
          new Saved.Active(
              state(state.getKey()),
              whole(state.getValue().path("age"), "age", 0, tick),
              waits(state.getValue())));
    }
    // A tool that sorted or shuffled the keys has not changed what they mean.
    active.sort(Comparator.comparingInt(state -> depth(state.state())));
    Map<String, Long> timers = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> timer : entries("timers")) {
      timers.put(timer.getKey(), ticks(timer.getValue(), timer.getKey()));
    }
    Map<String, Value> vars = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> each : entries("vars")) {
      vars.put(each.getKey(), value(each.getValue(), each.getKey()));
    }
    return new Saved(
        text(save.path("machine"), "machine"),
        field(save, "named", JsonNodeType.BOOLEAN).booleanValue(),
        names("outline"),
        (int) whole(save.path("tick_rate"), "tick_rate", 1, 10_000),
        started,
        tick,
        bits("random"),
        bits("seed"),
        active,
        waits(save),
        memories("history"),
        memories("previous"),
        timers,
        vars,
        names("triggers"));
  }

  private long bits(String key) {
    try {
      return Long.parseUnsignedLong(text(save.path(key), key), 16);
    } catch (NumberFormatException notHex) {
      throw damaged(key);
    }
  }

  private OldState state(String path) {
    String[] names = path.split("\\.", -1);
    if (names.length > Limits.STATE_LEVELS) {
      throw damaged(path);
    }
    OldState state = OldState.under(null, names[0], !sharedNames.contains(names[0]));
    for (int i = 1; i < names.length; i++) {
      state = OldState.under(state, names[i], !sharedNames.contains(names[i]));
    }
    return state;
  }

  private static int depth(@Nullable OldState state) {
    return state == null ? 0 : 1 + depth(state.parent());
  }

  private static List<Saved.Wait> waits(JsonNode owner) {
    List<Saved.Wait> waits = new ArrayList<>();
    for (JsonNode wait :
        owner.has("waits") ? field(owner, "waits", JsonNodeType.ARRAY) : List.<JsonNode>of()) {
      waits.add(
          new Saved.Wait(text(wait.path("after"), "after"), ticks(wait.path("ticks"), "ticks")));
    }
    return waits;
  }

  private List<Saved.Memory> memories(String key) {
    List<Saved.Memory> memories = new ArrayList<>();
    for (Map.Entry<String, JsonNode> memory : entries(key)) {
      memories.add(
          new Saved.Memory(
              memory.getKey().isEmpty() ? null : state(memory.getKey()),
              text(memory.getValue(), key)));
    }
    return memories;
  }

  private List<String> names(String key) {
    List<String> names = new ArrayList<>();
    for (JsonNode name : field(save, key, JsonNodeType.ARRAY)) {
      names.add(text(name, key));
    }
    return names;
  }

  private Set<Map.Entry<String, JsonNode>> entries(String key) {
    return field(save, key, JsonNodeType.OBJECT).properties();
  }

  private static Value value(JsonNode node, String key) {
    if (node.isBoolean() || node.isNumber()) {
      return node.isBoolean() ? Value.of(node.booleanValue()) : Value.of(node.doubleValue());
    } else if (!List.of("NaN", "Infinity", "-Infinity").contains(node.asText())) {
      throw damaged(key);
    }
    return Value.of(Double.parseDouble(node.asText()));
  }

  private static long ticks(JsonNode node, String key) {
    return SaveWriter.FOREVER.equals(node.textValue())
        ? Ticks.FOREVER
        : whole(node, key, 0, Ticks.FOREVER);
  }

  private static long whole(JsonNode node, String key, long least, long most) {
    if (!node.canConvertToExactIntegral()
        || !node.canConvertToLong()
        || node.longValue() < least
        || node.longValue() > most) {
      throw damaged(key);
    }
    return node.longValue();
  }

  private static String text(JsonNode node, String key) {
    if (!node.isTextual()) {
      throw damaged(key);
    }
    return node.textValue();
  }

  private static JsonNode field(JsonNode owner, String key, JsonNodeType type) {
    if (owner.path(key).getNodeType() != type) {
      throw damaged(key);
    }
    return owner.path(key);
  }

  private static BadSave damaged(String key) {
    return new BadSave(
        "the save is damaged: " + Words.quote(key) + " is missing or has an impossible value");
  }
}
