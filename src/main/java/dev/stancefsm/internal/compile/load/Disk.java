package dev.stancefsm.internal.compile.load;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of a file system, named by their paths. */
public record Disk(FileSystem system) implements FileOpener {
  public static final Disk DEFAULT = new Disk(FileSystems.getDefault());

  private static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".json");

  @Override
  public InputStream open(String name) throws IOException {
    try {
      return Files.newInputStream(system.getPath(name));
    } catch (InvalidPathException invalid) {
      throw new IOException(invalid.getReason(), invalid);
    }
  }

  /**
   * Out of a folder that is a symbolic link, {@code ..} leads to the parent of the link's target.
   * So the name stays as it is written if that finds another file than the tidied name does.
   */
  @Override
  public String locate(String file, String reference) {
    String tidied = Documents.sibling(file, reference);
    String literal = Documents.literalSibling(file, reference);
    String found = literal.equals(tidied) ? null : realPath(literal);
    return found == null || found.equals(realPath(tidied)) ? tidied : literal;
  }

  @Override
  public String identity(String name) {
    String real = realPath(name);
    return real == null ? name : real;
  }

  private @Nullable String realPath(String name) {
    try {
      return system.getPath(name).toRealPath().toString();
    } catch (IOException | InvalidPathException missing) {
      return null;
    }
  }

  /** Returns whether a name ends as a YAML or JSON file's does. */
  public static boolean hasExtension(String name) {
    return endsIn(name, "");
  }

  /** Lists the YAML and JSON files in and below a folder, sorted. Hidden ones are passed over. */
  public static List<Path> list(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    collect(folder, new HashSet<>(), found);
    found.sort(Comparator.comparing(Path::toString));
    return found;
  }

  private static void collect(Path folder, Set<Path> visited, List<Path> found) throws IOException {
    if (!visited.add(folder.toRealPath())) {
      return;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(entry)) {
          collect(entry, visited, found);
        } else if (hasExtension(name)) {
          found.add(entry);
        }
      }
    }
  }

  /**
   * Returns whether a file is named as scenarios are: {@code *.test.yaml}, {@code .yml} or {@code
   * .json}.
   */
  public static boolean isScenarios(String name) {
    return endsIn(name, ".test");
  }

  /**
   * Returns whether a file in a folder is taken for a definition: not scenarios, a schema or a
   * manifest.
   */
  public static boolean isDefinition(String name) {
    return hasExtension(name)
        && !isScenarios(name)
        && !endsIn(name, ".schema")
        && !endsIn(name, ".manifest");
  }

  private static boolean endsIn(String name, String mark) {
    for (String extension : EXTENSIONS) {
      if (name.toLowerCase(Locale.ROOT).endsWith(mark + extension)) {
        return true;
      }
    }
    return false;
  }
}
