package dev.stancefsm.cli;

import dev.stancefsm.internal.tools.debugger.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stance edit}. */
@Command(
    name = "edit",
    description = "Build, play and prove the machines in a folder, in a browser.")
final class EditCommand extends PageCommand {
  @Parameters(
      paramLabel = "FOLDER",
      arity = "0..1",
      description = "The folder, or a definition in it. The working directory if left out.")
  Path path = Path.of(".");

  @Override
  int open(Session session, Terminal terminal) {
    return Files.isRegularFile(path)
        ? edit(path.toAbsolutePath().resolveSibling(""), path, session, terminal)
        : edit(path, null, session, terminal);
  }
}
