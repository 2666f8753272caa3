package dev.stancefsm.cli;

import dev.stancefsm.cli.lsp.StanceLanguageServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code stance lsp}. */
@Command(
    name = "lsp",
    description = "Serve an editor, as a language server on standard input and output.")
final class LspCommand extends Subcommand {
  @Option(names = "--stdio", hidden = true, description = "Changes nothing; many editors pass it.")
  boolean stdio;

  @Override
  int run(Terminal terminal) {
    return StanceLanguageServer.serve(System.in, System.out) ? Main.FINE : Main.FAILED;
  }
}
