package dev.stancefsm.internal.compile.syntax;

import java.util.List;

/** The keys of the definition format, in the order that messages list them. */
public final class Keys {
  public static final List<String> STATE =
      words(
          "states initial layers enter exit tick frame transitions history instant final tick_on_enter tags formerly description");
  public static final List<String> FILE =
      words(
          "$schema format machine tick_rate extends params vars triggers timers conditions renamed "
              + String.join(" ", STATE));

  public static final List<String> TRANSITION = words("to when after do reenter via description");

  public static final List<String> TIMER = words("start lasts");

  private Keys() {}

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
