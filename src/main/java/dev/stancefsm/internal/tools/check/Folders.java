package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns the paths that a user gives into files. */
public final class Folders {
  private Folders() {}

  /**
   * Returns each named file, and the wanted files in and below each named folder, once each. A
   * folder with none is an error, or a mistyped path would pass for success.
   *
   * @param what the kind of file that is wanted, for that error
   */
  public static List<String> expand(
      List<String> paths, Predicate<String> wanted, String what, Problems problems) {
    Set<String> files = new LinkedHashSet<>();
    for (String path : paths) {
      Position at = new Source(path, "").at(0);
      try {
        if (!Files.isDirectory(Paths.get(path))) {
          files.add(path);
          continue;
        }
        List<String> found =
            Disk.list(Paths.get(path)).stream()
                .map(file -> file.normalize().toString())
                .filter(wanted)
                .collect(Collectors.toList());
        if (found.isEmpty()) {
          problems.add(
              Code.UNREADABLE_FILE,
              at,
              "this folder holds no " + what,
              "Check the path, and how the files are named.");
        }
        files.addAll(found);
      } catch (IOException | InvalidPathException unreadable) {
        problems.add(
            Code.UNREADABLE_FILE,
            at,
            "this path cannot be read: " + unreadable.getMessage(),
            "Check the path and its permissions.");
      }
    }
    return List.copyOf(files);
  }
}
