package dev.stancefsm.internal.tools.manifest;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.save.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    Map<String, Object> manifest = new LinkedHashMap<>(Map.of(VERSION_KEY, VERSION));
    for (Signature.Kind kind : Signature.Kind.values()) {
      Map<String, Object> entries = new LinkedHashMap<>();
      for (Signature signature : all) {
        if (signature.kind() == kind) {
          entries.put(signature.name(), entry(signature));
        }
      }
      manifest.put(section(kind), entries);
    }
    return Json.write(manifest, true) + "\n";
  }

  private static Map<String, Object> entry(Signature signature) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put(
        "parameters",
        signature.parameters().stream().map(ValueType::id).collect(Collectors.toList()));
    fields.put(
        "needs", signature.sensors().stream().map(Signature::name).collect(Collectors.toList()));
    fields.put("description", signature.description());
    fields.values().removeIf(value -> value.equals(List.of()) || value.equals(""));
    return fields;
  }
}
