package dev.stancefsm.internal.compile.syntax;

import java.util.List;

/** The keys of the definition format, in the order that messages list them. */
public final class Keys {
  private static final String BEHAVIOUR =
      "states initial layers enter exit tick frame transitions history instant final tick_on_enter paused time_scale tags formerly description";
  private static final String NAMES = "params vars triggers timers conditions values renamed";

  public static final List<String> STATE = words(BEHAVIOUR + " extends " + NAMES);
  public static final List<String> FILE =
      words("$schema format machine tick_rate extends templates " + NAMES + " " + BEHAVIOUR);
  public static final List<String> CONDITIONAL = words("when do else");
  public static final List<String> TRANSITION =
      words("to on when after weight do reenter via description");

  public static final List<String> TIMER = words("start lasts within paused");

  private Keys() {}

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
