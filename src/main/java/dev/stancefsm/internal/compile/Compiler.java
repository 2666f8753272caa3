package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.resolve.Resolver;
import dev.stancefsm.internal.compile.syntax.MachineReader;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a definition's files to its model. It reports problems, and never throws them.
 */
public final class Compiler {
  /** Stands for the file's name in a problem with a param that was given in code. */
  private static final String OVERRIDES = "(overridden param)";

  private Compiler() {}

  /**
   * Compiles a file, with those that it extends.
   *
   * @param params values that replace the file's, as a file would spell them
   * @param game what the game provides, or null to infer it from the file
   */
  public static Compilation compile(
      String file, FileOpener files, Map<String, String> params, @Nullable Catalog game) {
    Problems problems = new Problems();
    List<Node.Entry> entries = new ArrayList<>();
    for (Map.Entry<String, String> param : params.entrySet()) {
      entries.add(
          new Node.Entry(
              Node.Scalar.of(OVERRIDES, param.getKey()),
              Node.Scalar.of(OVERRIDES, param.getValue())));
    }
    return compile(Documents.read(file, files, problems), files, entries, game, problems);
  }

  /** Compiles again the text that a model was made from, touching no file. */
  public static Compilation compile(Origin origin, @Nullable Catalog game) {
    return compile(origin.file(), origin.files(), origin.overrides(), game);
  }

  /** Compiles a tree that has been read, such as a machine inside a scenario file. */
  public static Compilation compile(
      Document written, FileOpener files, List<Node.Entry> params, @Nullable Catalog game) {
    return compile(written, files, params, game, new Problems());
  }

  private static Compilation compile(
      @Nullable Document written,
      FileOpener files,
      List<Node.Entry> params,
      @Nullable Catalog game,
      Problems problems) {
    Document merged = written == null ? null : Documents.extend(written, files, problems);
    if (merged == null) {
      return new Compilation(written, null, game, List.of(), problems.findings());
    }
    problems.within(merged.sources());
    Origin origin = new Origin(merged.sources(), texts(params));
    Syntax syntax = MachineReader.read(merged.root(), origin.file(), params, problems);
    if (syntax == null) {
      return new Compilation(merged, null, game, List.of(), problems.findings());
    }
    Resolver resolver = new Resolver(syntax, game, problems);
    Model model = resolver.resolve(origin);
    return new Compilation(merged, model, game, resolver.references(), problems.findings());
  }

  private static Map<String, String> texts(List<Node.Entry> params) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Node.Entry param : params) {
      if (param.value() instanceof Node.Scalar value) {
        texts.put(param.key().text(), value.text());
      }
    }
    return Collections.unmodifiableMap(texts);
  }
}
