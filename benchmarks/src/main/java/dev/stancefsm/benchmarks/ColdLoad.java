package dev.stancefsm.benchmarks;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the first loads of a new JVM, and prints the nanoseconds. It runs outside JMH, whose own
 * start would load much of what is being timed.
 */
public final class ColdLoad {
  /** Stands where a back end's name would, for the bare token stream. */
  static final String JACKSON = "JACKSON";

  private ColdLoad() {}

  /** Takes {@link #JACKSON} or a back end's name, a file, and how many times to load it. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[1]);
    int count = Integer.parseInt(arguments[2]);
    Registry<Acrobat> registry = Acrobat.registry();
    long start = System.nanoTime();
    int read =
        arguments[0].equals(JACKSON)
            ? tokens(file, count)
            : load(registry, arguments[0], file, count);
    long nanoseconds = System.nanoTime() - start;
    if (read == 0) {
      throw new IllegalStateException("nothing was read");
    }
    System.out.println(nanoseconds);
  }

  private static int tokens(Path file, int count) throws IOException {
    YAMLFactory factory = new YAMLFactory();
    int tokens = 0;
    for (int i = 0; i < count; i++) {
      try (JsonParser parser = factory.createParser(Files.newInputStream(file))) {
        while (parser.nextToken() != null) {
          tokens++;
        }
      }
    }
    return tokens;
  }

  private static int load(Registry<Acrobat> registry, String backend, Path file, int count) {
    List<Definition<Acrobat>> definitions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      definitions.add(
          Definition.<Acrobat>loader(registry).backend(Backend.valueOf(backend)).load(file));
    }
    return definitions.size();
  }
}
