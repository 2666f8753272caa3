package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Forwards to {@link Compiler}. Each call returns null after reporting errors. */
public final class Machines {
  private Machines() {}

  public static @Nullable Model read(
      String file,
      FileOpener files,
      Map<String, String> overrides,
      @Nullable Catalog catalog,
      Problems problems) {
    return report(Compiler.compile(file, files, overrides, catalog), problems);
  }

  public static @Nullable Model read(Origin origin, @Nullable Catalog catalog, Problems problems) {
    return report(Compiler.compile(origin, catalog), problems);
  }

  public static FileOpener files(Origin origin) {
    return origin.files();
  }

  public static @Nullable Model check(
      Document merged, List<Node.Entry> overrides, @Nullable Catalog catalog, Problems problems) {
    FileOpener files = new Origin(merged.sources(), Map.of()).files();
    return report(Compiler.compile(merged, files, overrides, catalog), problems);
  }

  private static @Nullable Model report(Compilation compiled, Problems problems) {
    if (compiled.tree() != null) {
      problems.within(compiled.tree().sources());
    }
    for (Finding finding : compiled.findings()) {
      problems.add(finding);
    }
    return problems.hasErrors() ? null : compiled.model();
  }
}
