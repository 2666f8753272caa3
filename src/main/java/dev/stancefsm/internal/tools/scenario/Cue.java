package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A moment inside a tick at which the game's code runs, and so may change something.
 *
 * @param subject one of the game's names, or a state's path
 * @param time which such moment it is, from 1
 */
public record Cue(Kind kind, String subject, long time) {
  /** What the game's code is called for. A scenario has no sensors. */
  public enum Kind {
    ACTION,
    ASK,
    ENTER,
    EXIT,
    TO,
    SENSOR;

    public static Kind of(Signature name) {
      return switch (name.kind()) {
        case ACTION -> ACTION;
        case SENSOR -> SENSOR;
        case PREDICATE, NUMBER, TEXT, SWITCHER -> ASK;
      };
    }

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Numbers the moments as they pass. */
  public static final class Counter {
    private final Map<Cue, Long> times = new HashMap<>();

    public Cue next(Kind kind, String subject) {
      return new Cue(kind, subject, times.merge(new Cue(kind, subject, 0), 1L, Long::sum));
    }
  }
}
