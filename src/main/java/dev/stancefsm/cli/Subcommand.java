package dev.stancefsm.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** One command. It returns {@link Main#FINE} or {@link Main#FAILED}. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;
  @Spec private @Nullable CommandSpec spec;

  abstract int run(Terminal terminal);

  @Override
  public final Integer call() {
    return run(Objects.requireNonNull(main).terminal());
  }

  /**
   * Returns what to throw for wrong usage. It is printed with the command's help, and the status is
   * 2.
   */
  final ParameterException misuse(String message) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
  }
}
