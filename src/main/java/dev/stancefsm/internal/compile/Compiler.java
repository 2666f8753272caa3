package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a definition's files to its model. It reports problems, and never throws them.
 */
public final class Compiler {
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
    return new Compilation(
        Machines.read(file, files, params, game, problems), game, problems.list());
  }

  /** Compiles again the text that a model was made from, touching no file. */
  public static Compilation compile(Origin origin, @Nullable Catalog game) {
    return compile(origin.file(), origin.files(), origin.overrides(), game);
  }

  /** Compiles a tree that has been read, such as a machine inside a scenario file. */
  public static Compilation compile(
      Document written, FileOpener files, List<Node.Entry> params, @Nullable Catalog game) {
    Problems problems = new Problems();
    Document merged = Documents.extend(written, files, problems);
    return new Compilation(
        merged == null ? null : Machines.check(merged, params, game, problems),
        game,
        problems.list());
  }
}
