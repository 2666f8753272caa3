package dev.stancefsm.cli;

import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code stance} command. Exit status: 0 fine, 1 errors or failed scenarios, 2 wrong usage. */
@Command(
    name = "stance",
    description = "Runs, tests and checks game state machines that are written in YAML or JSON.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      RunCommand.class,
      TestCommand.class,
      ProveCommand.class,
      CheckCommand.class,
      DiffCommand.class,
      GraphCommand.class,
      MinimizeCommand.class,
      GenerateCommand.class,
      ReplayCommand.class,
      EditCommand.class,
      DebugCommand.class,
      BundleCommand.class,
      LspCommand.class,
    })
public final class Main {
  static final int FINE = 0;
  static final int FAILED = 1;

  private final Terminal terminal;

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs one command, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(run(Terminal.system(), arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    try {
      int status =
          new CommandLine(new Main(terminal))
              .setOut(terminal.out())
              .setErr(terminal.err())
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setColorScheme(
                  CommandLine.Help.defaultColorScheme(
                      terminal.style().colour()
                          ? CommandLine.Help.Ansi.ON
                          : CommandLine.Help.Ansi.OFF))
              .execute(arguments);
      return terminal.out().checkError()
          ? terminal.fail("error: cannot write the output: its disk is full, or its pipe is closed")
          : status;
    } finally {
      terminal.flush();
    }
  }

  Terminal terminal() {
    return terminal;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "stance "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
      };
    }
  }
}
