package dev.stancefsm.fuzz;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;

/** Loads any bytes as YAML and as JSON. What follows a line of {@code ====} is every other file. */
public final class FileFuzzer {
  private static final String DIVIDER = "\n====\n";

  private FileFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    int divider = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(DIVIDER);
    int end = divider < 0 ? bytes.length : divider;
    int base = divider < 0 ? 0 : divider + DIVIDER.length();
    for (String file : new String[] {"fuzzed.yaml", "fuzzed.json"}) {
      Trial.load(
          file,
          name ->
              name.equals(file)
                  ? new ByteArrayInputStream(bytes, 0, end)
                  : new ByteArrayInputStream(bytes, base, bytes.length - base));
    }
  }
}
