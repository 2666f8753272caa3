package dev.stancefsm.internal.compile.value;

/** The SplitMix64 generator, with its state in one slot of a machine. */
public final class SplitMix {
  private static final long GAMMA = 0x9E3779B97F4A7C15L;

  private SplitMix() {}

  /** Draws once, and returns {@code low + u * (high - low)}. */
  public static double between(double low, double high, long[] slots, int slot) {
    slots[slot] += GAMMA;
    return low + fraction(slots[slot]) * (high - low);
  }

  /** Returns the {@code u} of a seed's draw that has so many before it. */
  public static double fall(long seed, long earlier) {
    return fraction(seed + (earlier + 1) * GAMMA);
  }

  private static double fraction(long state) {
    return (scramble(state) >>> 11) * 0x1.0p-53;
  }

  /** Folds one more word into a checksum. */
  public static long fold(long sum, long word) {
    return scramble((sum ^ word) + GAMMA);
  }

  /** Folds text into a checksum. */
  public static long fold(long sum, String text) {
    long folded = fold(sum, text.length());
    for (int i = 0; i < text.length(); i++) {
      folded = fold(folded, text.charAt(i));
    }
    return folded;
  }

  private static long scramble(long state) {
    long z = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
