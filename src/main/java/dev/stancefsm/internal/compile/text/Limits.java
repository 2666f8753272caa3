package dev.stancefsm.internal.compile.text;

/** The stated bounds on a definition. Past one, loading is refused. */
public final class Limits {
  public static final int FILE_BYTES = 8 << 20;
  public static final int STATES = 50_000;
  public static final int STATE_LEVELS = 64;
  public static final int EXPRESSION_LEVELS = 200;

  /** Parts of one expression, counting those of each named condition as often as it is used. */
  public static final int EXPRESSION_PARTS = 100_000;

  /** Parts of all of a definition's expressions and actions, as written. */
  public static final int TOTAL_PARTS = 1_000_000;

  /** Those of the parts that are names. Each may be a call to the game, the costliest to keep. */
  public static final int TOTAL_MENTIONS = 400_000;

  /** Names that a definition declares, apart from states; and as many that its expressions use. */
  public static final int NAMES = 100_000;

  /** Named rows of one sheet. */
  public static final int ROWS = 10_000;

  public static final int COLUMNS = 1_000;

  private Limits() {}
}
