package dev.stancefsm.internal.tools.manifest;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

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

    List<String> sections = new ArrayList<>(List.of(quote(VERSION_KEY) + ": " + VERSION));
    for (Signature.Kind kind : Signature.Kind.values()) {
      List<String> entries = new ArrayList<>();
      for (Signature signature : all) {
        if (signature.kind() == kind) {
          entries.add(entry(signature));
        }
      }
      sections.add(quote(section(kind)) + ": " + object(entries, "  "));
    }
    return object(sections, "") + "\n";
  }

  private static String entry(Signature signature) {
    List<String> fields = new ArrayList<>();
    addList("parameters", signature.parameters(), ValueType::id, fields);
    addList("needs", signature.sensors(), Signature::name, fields);
    if (!signature.description().isEmpty()) {
      fields.add("\"description\": " + quote(signature.description()));
    }
    return quote(signature.name()) + ": " + object(fields, "    ");
  }

  private static <T> void addList(
      String key, List<T> items, Function<T, String> word, List<String> fields) {
    if (!items.isEmpty()) {
      String words =
          items.stream().map(item -> quote(word.apply(item))).collect(Collectors.joining(", "));
      fields.add(quote(key) + ": [ " + words + " ]");
    }
  }

  /** Jackson's pretty printer is not used, since its layout depends on its version. */
  private static String object(List<String> fields, String margin) {
    String line = "\n  " + margin;
    return fields.isEmpty()
        ? "{}"
        : "{" + line + String.join("," + line, fields) + "\n" + margin + "}";
  }

  private static String quote(String text) {
    return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
  }
}
