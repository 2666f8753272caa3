package dev.stancefsm.internal.load;

import dev.stancefsm.internal.text.Problems;
import org.jspecify.annotations.Nullable;

/** Reads files into trees. Each call returns null only after it has reported an error. */
public final class Documents {
  private Documents() {}

  /** Reads one YAML or JSON file. */
  public static @Nullable Document read(String name, FileOpener files, Problems problems) {
    return null;
  }

  /**
   * Merges a definition with the files that it extends. The result has no {@code extends} key and
   * no {@code inherited} item.
   *
   * @param definition a whole file, or a definition written inside a scenario file
   */
  public static @Nullable Document extend(
      Document definition, FileOpener files, Problems problems) {
    return definition;
  }

  /** Returns the name of the file that {@code reference} means when {@code file} mentions it. */
  public static String sibling(String file, String reference) {
    return reference;
  }
}
