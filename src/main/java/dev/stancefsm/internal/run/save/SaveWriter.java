package dev.stancefsm.internal.run.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.OldState;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes a save as JSON. Equal states give equal text on every JVM. */
public final class SaveWriter {
  static final String VERSION_KEY = "stance_save";
  static final int VERSION = 1;
  static final String FOREVER = "forever";

  private static final JsonFactory JSON = new JsonFactory();

  private final JsonGenerator out;
  private final Set<String> sharedNames = new TreeSet<>();

  private SaveWriter(JsonGenerator out) {
    this.out = out;
  }

  public static String write(Saved saved) {
    StringWriter text = new StringWriter();
    Separators tight =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.setPrettyPrinter(
          new DefaultPrettyPrinter(tight).withObjectIndenter(lines).withArrayIndenter(lines));
      new SaveWriter(out).saved(saved);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private void saved(Saved saved) throws IOException {
    out.writeStartObject();
    out.writeNumberField(VERSION_KEY, VERSION);
    out.writeStringField("machine", saved.machine());
    out.writeBooleanField("named", saved.named());
    out.writeNumberField("tick_rate", saved.tickRate());
    out.writeBooleanField("started", saved.started());
    out.writeNumberField("tick", saved.tick());
    // As text, since many readers of JSON cannot hold 64 bits in a number.
    out.writeStringField("random", Long.toHexString(saved.random()));
    out.writeStringField("seed", Long.toHexString(saved.seed()));
    waits(saved.waits());
    out.writeObjectFieldStart("active");
    for (Saved.Active active : saved.active()) {
      out.writeObjectFieldStart(path(active.state()));
      out.writeNumberField("age", active.age());
      waits(active.waits());
      out.writeEndObject();
    }
    out.writeEndObject();
    memories("history", saved.history());
    memories("previous", saved.previous());
    out.writeObjectFieldStart("timers");
    for (Map.Entry<String, Long> timer : saved.timers().entrySet()) {
      ticks(timer.getKey(), timer.getValue());
    }
    out.writeEndObject();
    out.writeObjectFieldStart("vars");
    for (Map.Entry<String, Value> each : saved.vars().entrySet()) {
      value(each.getKey(), each.getValue());
    }
    out.writeEndObject();
    names("triggers", saved.triggers());
    names("outline", saved.outline());
    names("shared_names", sharedNames);
    out.writeEndObject();
  }

  private String path(@Nullable OldState state) {
    for (OldState part = state; part != null; part = part.parent()) {
      if (!part.unique()) {
        sharedNames.add(part.name());
      }
    }
    return state == null ? "" : state.path();
  }

  private void waits(List<Saved.Wait> waits) throws IOException {
    if (!waits.isEmpty()) {
      out.writeArrayFieldStart("waits");
      for (Saved.Wait wait : waits) {
        out.writeStartObject();
        out.writeStringField("after", wait.after());
        ticks("ticks", wait.ticks());
        out.writeEndObject();
      }
      out.writeEndArray();
    }
  }

  private void memories(String key, List<Saved.Memory> memories) throws IOException {
    out.writeObjectFieldStart(key);
    for (Saved.Memory memory : memories) {
      out.writeStringField(path(memory.state()), memory.name());
    }
    out.writeEndObject();
  }

  private void ticks(String key, long ticks) throws IOException {
    if (Ticks.isForever(ticks)) {
      out.writeStringField(key, FOREVER);
    } else {
      out.writeNumberField(key, ticks);
    }
  }

  private void value(String key, Value value) throws IOException {
    out.writeFieldName(key);
    if (value.type() == ValueType.BOOLEAN) {
      out.writeBoolean(value.isTrue());
    } else if (!Double.isFinite(value.number())) {
      out.writeString(value.toString());
    } else {
      out.writeNumber(value.bits() == Long.MIN_VALUE ? "-0.0" : value.toString());
    }
  }

  private void names(String key, Collection<String> names) throws IOException {
    out.writeArrayFieldStart(key);
    for (String name : names) {
      out.writeString(name);
    }
    out.writeEndArray();
  }
}
