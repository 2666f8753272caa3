package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import java.util.ArrayList;
import java.util.List;

/** Upper bounds on the bytes of code that the fragments of a program become. */
final class CodeSize {
  /** The most that goes into one method. HotSpot never compiles one of over 8,000 bytes. */
  static final int METHOD = 7_000;

  /** A fragment this small is not worth a method of its own. */
  static final int TINY = 64;

  /**
   * A switch that is cut up is cut into runs of this many cases. The JIT inlines a method so short,
   * and drops the cases that it has not seen, so that states which are never active cost nothing.
   */
  static final int CASES = 16;

  /** The most runs that a list is cut into, so that the JIT inlines what calls them. */
  private static final int RUNS = 8;

  private static final int NODE = 16;
  private static final int CALL = 28;
  private static final int GAME_CALL = 56;
  private static final int SWITCH = 80;

  private CodeSize() {}

  /** Counting stops some way past {@link #METHOD}. */
  static int of(List<? extends Fragment> fragments) {
    int size = 0;
    for (int i = 0; i < fragments.size() && size <= METHOD; i++) {
      size += of(fragments.get(i));
    }
    return size;
  }

  static int of(Fragment fragment) {
    return own(fragment) + of(fragment.parts());
  }

  /** Leaves out the parts. The kinds that are not named here take a few instructions at most. */
  private static int own(Fragment fragment) {
    if (fragment instanceof Operand.CallGame) {
      return GAME_CALL;
    } else if (fragment instanceof Op.Switch) {
      return SWITCH;
    } else if (fragment instanceof Op.If branch && branch.rare()) {
      return NODE + CALL;
    } else if (fragment instanceof Operand.Call
        || fragment instanceof Op.Signal
        || fragment instanceof Operand.Word
        || fragment instanceof Operand.SharedText
        || fragment instanceof Operand.Member) {
      return CALL;
    }
    return fragment instanceof Op.Do
            || fragment instanceof Operand.Constant
            || fragment instanceof Operand.Load
        ? NODE / 2
        : NODE;
  }

  /**
   * Cuts a list into runs, which each fit a method unless that would take too many. A list of
   * several items that is too large for a method, with whatever holds it, gives at least two.
   */
  static <T extends Fragment> List<List<T>> cut(List<T> items) {
    return cut(items, items.size());
  }

  /** Cuts likewise, and also after so many items. */
  static <T extends Fragment> List<List<T>> cut(List<T> items, int most) {
    List<Integer> starts = new ArrayList<>();
    int size = 0;
    for (int i = 0; i < items.size(); i++) {
      int next = of(items.get(i));
      if (i == 0
          || size + next > METHOD - 2 * SWITCH
          || i - starts.get(starts.size() - 1) == most) {
        starts.add(i);
        size = 0;
      }
      size += next;
    }
    List<List<T>> runs = new ArrayList<>();
    int step = (starts.size() + RUNS - 1) / RUNS;
    for (int i = 0; i < starts.size(); i += step) {
      int end = i + step < starts.size() ? starts.get(i + step) : items.size();
      runs.add(items.subList(starts.get(i), end));
    }
    return runs;
  }
}
