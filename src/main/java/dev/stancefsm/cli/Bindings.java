package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --bindings} option. */
final class Bindings {
  @Option(
      names = "--bindings",
      paramLabel = "FILE",
      description = "A game's manifest, from Registry.manifest(), to take the game's names from.")
  @Nullable String file;

  /** Returns null if there is no manifest, or after reporting its errors. */
  @Nullable Catalog read(FileOpener files, Problems problems) {
    return file == null ? null : ManifestReader.read(file, files, problems);
  }
}
