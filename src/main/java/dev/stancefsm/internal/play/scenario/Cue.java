package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.run.TickEvent;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

    /** Returns the moment that an event is, or null if it is none. */
    @Nullable Cue next(TickEvent event, Function<StateDef, String> names) {
      if (event instanceof TickEvent.Called call) {
        return next(Kind.of(call.name()), call.name().name());
      } else if (event instanceof TickEvent.Entered entered) {
        return next(Kind.ENTER, names.apply(entered.state()));
      } else if (event instanceof TickEvent.Exited exited) {
        return next(Kind.EXIT, names.apply(exited.state()));
      }
      return event instanceof TickEvent.Took took ? next(Kind.TO, names.apply(took.to())) : null;
    }

    public Cue next(Kind kind, String subject) {
      return new Cue(kind, subject, times.merge(new Cue(kind, subject, 0), 1L, Long::sum));
    }
  }
}
