package dev.stancefsm;

import dev.stancefsm.internal.compile.value.Rounding;

/**
 * The arguments of one call from a definition into the game, counted from 0. Valid only during that
 * call. Reading allocates nothing. Asking for another type than was registered throws {@link
 * IllegalArgumentException}.
 */
public interface Args {
  /** Returns how many arguments there are. */
  int count();

  /** Returns a {@link Type#NUMBER}. */
  double number(int index);

  /** Returns a {@link Type#NUMBER} as the nearest float. */
  default float asFloat(int index) {
    return (float) number(index);
  }

  /** Returns a {@link Type#NUMBER} as the nearest int. */
  default int asInt(int index) {
    return Rounding.toInt(Rounding.nearest(number(index)));
  }

  /** Returns a {@link Type#BOOLEAN}. */
  boolean bool(int index);

  /** Returns a {@link Type#TEXT}. */
  String text(int index);
}
