package dev.stancefsm.internal.compile.program;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The game's side of a program.
 *
 * @param arguments makes the kind of {@link Arguments} that the callbacks expect
 */
public record Linkage(List<Callback> callbacks, Supplier<Arguments> arguments) {
  /**
   * A function of the game's. By what it gives, it is a {@code Predicate}, {@code
   * ToDoubleFunction}, {@code Function} or {@code Consumer} of the context or, if it takes
   * arguments, the {@code Bi} form of one.
   */
  public record Callback(Object function, boolean takesArguments) {}

  /** Returns the arguments of a site if they never change, or else null. */
  public @Nullable Arguments constantsOf(Site site) {
    return site.constants() == null ? null : arguments.get().holding(site, site.constants());
  }
}
