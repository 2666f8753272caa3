package dev.stancefsm.testing;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

/** Assertions about messages. */
public final class Expect {
  private Expect() {}

  public static void contains(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "expected \"" + part + "\" in:\n" + text);
    }
  }

  /** Runs code that must throw, with a message that holds every part. */
  public static <T extends Throwable> T thrown(
      Class<T> type, org.junit.jupiter.api.function.Executable code, String... parts) {
    T thrown = assertThrows(type, code);
    contains(thrown.getMessage(), parts);
    return thrown;
  }
}
