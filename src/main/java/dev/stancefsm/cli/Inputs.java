package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.tools.check.Folders;
import java.util.List;
import java.util.function.Predicate;

/** Turns the paths on a command line into files. */
final class Inputs {
  private Inputs() {}

  static List<String> files(
      List<String> paths, Predicate<String> wanted, String what, Problems problems) {
    return Folders.expand(paths, wanted, what, problems);
  }
}
