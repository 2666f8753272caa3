package dev.stancefsm.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --bindings} option. */
final class Bindings {
  @Option(
      names = "--bindings",
      paramLabel = "FILE",
      description = "A game's manifest, from Registry.manifest(), to take the game's names from.")
  @Nullable String file;
}
