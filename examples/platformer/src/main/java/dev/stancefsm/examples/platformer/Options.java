package dev.stancefsm.examples.platformer;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line. */
record Options(
    Path definitions,
    boolean tour,
    boolean watch,
    @Nullable Path screenshot,
    @Nullable Path film,
    boolean debug,
    boolean help) {

  static final String USAGE =
      """
      Usage: run [OPTIONS]
        --tour              play scripted keys with no window, printing each transition;
                            exit 0 only if it showed all that it sets out to
        --watch             show the tour in a window as it plays
        --screenshot FILE   save one PNG from the tour
        --film FOLDER       save a PNG from each half second of the tour
        --debug             attach the machines to the debugger, and print its address
        --definitions DIR   read the machines from DIR
        --help              print this""";

  /**
   * Reads the arguments.
   *
   * @throws IllegalArgumentException saying what is wrong with them
   */
  static Options parse(String... arguments) {
    Set<String> flags = new HashSet<>();
    Map<String, Path> paths = new LinkedHashMap<>();
    for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext(); ) {
      String option = rest.next();
      switch (option) {
        case "--tour", "--watch", "--debug", "--help" -> flags.add(option);
        case "-h" -> flags.add("--help");
        case "--screenshot", "--film", "--definitions" -> {
          String path = rest.hasNext() ? rest.next() : "";
          if (path.isEmpty() || path.startsWith("--")) {
            throw new IllegalArgumentException(option + " needs a path after it");
          }
          paths.put(option, Path.of(path));
        }
        default -> throw new IllegalArgumentException("there is no option " + option);
      }
    }
    Path screenshot = paths.get("--screenshot");
    Path film = paths.get("--film");
    // A tour at full speed would be over before the debugger's page had loaded.
    boolean watch =
        flags.contains("--watch") || (flags.contains("--tour") && flags.contains("--debug"));
    return new Options(
        paths.getOrDefault("--definitions", Path.of("definitions")),
        flags.contains("--tour") || watch || screenshot != null || film != null,
        watch,
        screenshot,
        film,
        flags.contains("--debug"),
        flags.contains("--help"));
  }

  boolean needsWindow() {
    return !tour || watch || screenshot != null || film != null;
  }
}
