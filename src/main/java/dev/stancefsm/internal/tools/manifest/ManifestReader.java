package dev.stancefsm.internal.tools.manifest;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a manifest, and reports whatever is wrong with it at its place. */
public final class ManifestReader {
  private static final String EXPORT = "Export it again with Registry.manifest().";

  private final Problems problems;
  private final Map<String, Signature> sensors = new LinkedHashMap<>();
  private final Map<String, Signature> values = new HashMap<>();

  private ManifestReader(Problems problems) {
    this.problems = problems;
  }

  /** Returns whether a file says that it is a manifest, of whatever version. */
  public static boolean isManifest(Node root) {
    return root.under(ManifestWriter.VERSION_KEY) != null;
  }

  /** Returns null after reporting errors. */
  public static @Nullable Catalog read(String file, FileOpener files, Problems problems) {
    int errors = problems.errorCount();
    Document document = Documents.read(file, files, problems);
    Catalog catalog = document == null ? null : new ManifestReader(problems).read(document.root());
    return problems.errorCount() > errors ? null : catalog;
  }

  private @Nullable Catalog read(Node root) {
    if (!hasKnownVersion(root)) {
      return null;
    }
    List<String> keys = new ArrayList<>(List.of(ManifestWriter.VERSION_KEY));
    for (Signature.Kind kind : Signature.Kind.values()) {
      keys.add(ManifestWriter.section(kind));
    }
    Fields file = new Fields(root, "a manifest", keys, problems);
    List<Signature> all = new ArrayList<>(section(file, Signature.Kind.SENSOR));
    all.forEach(sensor -> sensors.put(sensor.name(), sensor));
    for (Signature.Kind kind : EnumSet.complementOf(EnumSet.of(Signature.Kind.SENSOR))) {
      all.addAll(section(file, kind));
    }
    return Catalog.of(all);
  }

  private boolean hasKnownVersion(Node root) {
    Node written = root.under(ManifestWriter.VERSION_KEY);
    if (written == null) {
      problems.add(
          Code.MISSING_VALUE,
          root.span(),
          "this is not a manifest: it has no " + Words.quote(ManifestWriter.VERSION_KEY),
          "Give the file that the game wrote from Registry.manifest().");
      return false;
    }
    String version = written instanceof Node.Scalar scalar ? scalar.text() : "";
    Span at = written.span();
    if (!version.matches("[1-9][0-9]*")) {
      problems.add(Code.BAD_VALUE, at, "a manifest's version is a whole number from 1", EXPORT);
      return false;
    } else if (!version.equals(Integer.toString(ManifestWriter.VERSION))) {
      problems.add(
          Code.NEWER_FORMAT,
          at,
          "this manifest is of version "
              + Words.list(List.of(version))
              + ", but this version of Stance reads version "
              + ManifestWriter.VERSION,
          "Use the version of Stance that the game uses.");
      return false;
    }
    return true;
  }

  private List<Signature> section(Fields file, Signature.Kind kind) {
    List<Signature> signatures = new ArrayList<>();
    for (Node.Entry entry : file.named(ManifestWriter.section(kind))) {
      Signature signature = signature(entry, kind);
      signatures.add(signature);
      Span at = entry.key().span();
      String name = Words.quote(signature.name());
      Signature earlier = isValue(kind) ? values.putIfAbsent(signature.name(), signature) : null;
      if (!Names.isName(signature.name())) {
        problems.add(Code.BAD_NAME, at, name + " cannot be a name", Names.RULE);
      } else if (earlier != null) {
        problems.add(
            Code.DUPLICATE_NAME,
            at,
            name + " is also under " + Words.quote(ManifestWriter.section(earlier.kind())),
            EXPORT);
      }
    }
    return signatures;
  }

  private static boolean isValue(Signature.Kind kind) {
    return kind != Signature.Kind.ACTION && kind != Signature.Kind.SENSOR;
  }

  private Signature signature(Node.Entry entry, Signature.Kind kind) {
    List<String> keys =
        switch (kind) {
          case SENSOR -> List.of("description");
          case ACTION -> List.of("parameters", "description");
          default -> List.of("parameters", "needs", "description");
        };
    Fields fields =
        new Fields(
            entry.value(),
            "an entry of " + Words.quote(ManifestWriter.section(kind)),
            keys,
            problems);
    Map<String, ValueType> types = new LinkedHashMap<>();
    for (ValueType type : ValueType.values()) {
      types.put(type.id(), type);
    }
    return new Signature(
        entry.key().text(),
        kind,
        lookUp(fields.scalars("parameters"), types, "type"),
        lookUp(fields.scalars("needs"), sensors, "sensor"),
        fields.text("description"));
  }

  private <T> List<T> lookUp(List<Node.Scalar> words, Map<String, T> known, String what) {
    List<T> found = new ArrayList<>();
    for (Node.Scalar word : words) {
      T meaning = known.get(word.text());
      if (meaning != null) {
        found.add(meaning);
      } else {
        problems.add(
            Code.UNKNOWN_NAME,
            word.span(),
            "there is no " + what + " called " + Words.quote(word.text()),
            problems.suggest(
                word.text(),
                known.keySet(),
                "The " + what + "s are: " + Words.list(known.keySet()) + "."));
      }
    }
    return List.copyOf(found);
  }
}
