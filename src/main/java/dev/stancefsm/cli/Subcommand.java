package dev.stancefsm.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** One command. It returns {@link Main#FINE} or {@link Main#FAILED}. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  abstract int run(Terminal terminal);

  @Override
  public final Integer call() {
    return run(Objects.requireNonNull(main).terminal());
  }
}
