package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.syntax.MachineReader;
import dev.stancefsm.internal.compile.syntax.MachineSyntax;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way from a file to a checked machine. Each call returns null after reporting errors. */
public final class Machines {
  private static final String OVERRIDES = "(overridden param)";

  private Machines() {}

  /**
   * Reads a definition from a file.
   *
   * @param overrides values for params, as a file would spell them
   * @param catalog what the game provides, or null to infer it from the file
   */
  public static @Nullable Model read(
      String file,
      FileOpener files,
      Map<String, String> overrides,
      @Nullable Catalog catalog,
      Problems problems) {
    Document written = Documents.read(file, files, problems);
    Document merged = written == null ? null : Documents.extend(written, files, problems);
    if (merged == null) {
      return null;
    }
    List<Node.Entry> entries = new ArrayList<>();
    for (Map.Entry<String, String> override : overrides.entrySet()) {
      entries.add(
          new Node.Entry(
              Node.Scalar.of(OVERRIDES, override.getKey()),
              Node.Scalar.of(OVERRIDES, override.getValue())));
    }
    return check(merged, entries, catalog, problems);
  }

  /** Makes a machine again from the text that it was made from, touching no file. */
  public static @Nullable Model read(Origin origin, @Nullable Catalog catalog, Problems problems) {
    return read(origin.file(), files(origin), origin.overrides(), catalog, problems);
  }

  /** Returns the files that a machine was made from, as they were then. */
  public static FileOpener files(Origin origin) {
    return name -> {
      for (Source source : origin.sources()) {
        if (source.name().equals(name)) {
          return new ByteArrayInputStream(source.text().getBytes(StandardCharsets.UTF_8));
        }
      }
      throw new FileNotFoundException(name);
    };
  }

  /** Checks a definition whose {@code extends} has been merged in. */
  public static @Nullable Model check(
      Document merged, List<Node.Entry> overrides, @Nullable Catalog catalog, Problems problems) {
    problems.within(merged.sources());
    MachineSyntax syntax =
        MachineReader.read(
            merged.root(), stem(merged.sources().get(0).name()), overrides, problems);
    if (syntax == null) {
      return null;
    }
    Map<String, String> given = new LinkedHashMap<>();
    for (Node.Entry override : overrides) {
      if (override.value() instanceof Node.Scalar value) {
        given.put(override.key().text(), value.text());
      }
    }
    Origin origin = new Origin(merged.sources(), Collections.unmodifiableMap(given));
    Model machine = new Resolver(syntax, catalog, problems).resolve(origin);
    return problems.hasErrors() ? null : machine;
  }

  /** Returns a file's name without its folders and its last extension. */
  private static String stem(String file) {
    String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }
}
