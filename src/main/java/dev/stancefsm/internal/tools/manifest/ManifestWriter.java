package dev.stancefsm.internal.tools.manifest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.ValueType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Writes a manifest. Names are sorted, so the order of registering does not show in a diff. */
public final class ManifestWriter {
  static final String VERSION_KEY = "stance_manifest";
  static final int VERSION = 1;

  private ManifestWriter() {}

  /** Returns the key under which the names of one kind stand. */
  static String section(Signature.Kind kind) {
    return kind.id() + "s";
  }

  public static String write(Catalog catalog) {
    List<Signature> all = new ArrayList<>(catalog.values().values());
    all.addAll(catalog.actions().values());
    all.addAll(catalog.sensors().values());
    all.sort(Comparator.comparing(Signature::name));
    Separators tight =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("");
    StringWriter text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      out.setPrettyPrinter(
          new DefaultPrettyPrinter(tight).withObjectIndenter(new DefaultIndenter("  ", "\n")));
      out.writeStartObject();
      out.writeNumberField(VERSION_KEY, VERSION);
      for (Signature.Kind kind : Signature.Kind.values()) {
        out.writeObjectFieldStart(section(kind));
        for (Signature signature : all) {
          if (signature.kind() == kind) {
            write(signature, out);
          }
        }
        out.writeEndObject();
      }
      out.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text + "\n";
  }

  private static void write(Signature signature, JsonGenerator out) throws IOException {
    out.writeObjectFieldStart(signature.name());
    write("parameters", signature.parameters(), ValueType::id, out);
    write("needs", signature.sensors(), Signature::name, out);
    if (!signature.description().isEmpty()) {
      out.writeStringField("description", signature.description());
    }
    out.writeEndObject();
  }

  private static <T> void write(
      String key, List<T> items, Function<T, String> word, JsonGenerator out) throws IOException {
    if (!items.isEmpty()) {
      out.writeArrayFieldStart(key);
      for (T item : items) {
        out.writeString(word.apply(item));
      }
      out.writeEndArray();
    }
  }
}
