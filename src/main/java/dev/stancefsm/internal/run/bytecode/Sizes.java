package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Call;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Real;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Text;
import dev.stancefsm.internal.compile.program.Whole;
import java.util.ArrayList;
import java.util.List;

/** Upper bounds on the bytes of code that the parts of a program become. */
final class Sizes {
  /** The most that goes into one method. HotSpot never compiles one of over 8,000 bytes. */
  static final int METHOD = 7_000;

  /** A part this small is not worth a method of its own. */
  static final int TINY = 64;

  /**
   * A switch that is cut up is cut into runs of this many cases. The JIT inlines a method so short,
   * and drops the cases that it has not seen, so that states which are never active cost nothing.
   */
  static final int CASES = 16;

  /** The most runs that a list is cut into, so that the JIT inlines what calls them. */
  private static final int RUNS = 8;

  private static final int NODE = 16;
  private static final int PROCEDURE_CALL = 28;
  private static final int GAME_CALL = 56;
  private static final int SWITCH = 80;

  private Sizes() {}

  /** Returns the size of a node or a list. Counting stops some way past {@link #METHOD}. */
  static int of(Object part) {
    if (part instanceof List<?> list) {
      int size = 0;
      for (int i = 0; i < list.size() && size <= METHOD; i++) {
        size += of(list.get(i));
      }
      return size;
    } else if (part instanceof Op op) {
      return op(op);
    } else if (part instanceof Test test) {
      return test(test);
    } else if (part instanceof Whole whole) {
      return whole(whole);
    } else if (part instanceof Real real) {
      return real(real);
    } else if (part instanceof Op.Case each) {
      return NODE + of(each.body());
    } else if (part instanceof Piece.Seldom seldom) {
      return of(seldom.ops());
    } else if (part instanceof Piece.Cases cases) {
      return SWITCH + of(cases.cases());
    }
    return part instanceof Text.Ask ask ? call(ask.call()) : NODE;
  }

  /**
   * Cuts a list into runs, which each fit a method unless that would take too many. A list of
   * several items that is too large for a method, with whatever holds it, gives at least two.
   */
  static <T> List<List<T>> cut(List<T> items) {
    return cut(items, items.size());
  }

  /** Cuts likewise, and also after so many items. */
  static <T> List<List<T>> cut(List<T> items, int most) {
    List<Integer> starts = new ArrayList<>();
    int size = 0;
    for (int i = 0; i < items.size(); i++) {
      int next = of(items.get(i));
      if (i == 0 || size + next > METHOD - SWITCH || i - starts.get(starts.size() - 1) == most) {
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

  private static int op(Op op) {
    if (op instanceof Op.If branch) {
      return NODE
          + test(branch.test())
          + (branch.seldom() ? PROCEDURE_CALL : 0)
          + of(branch.then())
          + of(branch.otherwise());
    } else if (op instanceof Op.Store store) {
      return NODE + whole(store.value());
    } else if (op instanceof Op.Run || op instanceof Op.Signal) {
      return PROCEDURE_CALL;
    } else if (op instanceof Op.Do action) {
      return call(action.call());
    } else if (op instanceof Op.Switch choice) {
      return SWITCH + whole(choice.key()) + of(choice.cases());
    } else if (op instanceof Op.Return || op instanceof Op.Clear) {
      return NODE;
    }
    return NODE
        + (op instanceof Op.Repeat repeat ? test(repeat.test()) : of(((Op.StoreText) op).value()));
  }

  private static int test(Test test) {
    if (test instanceof Test.Ask ask) {
      return call(ask.call());
    } else if (test instanceof Test.Not not) {
      return NODE + test(not.operand());
    } else if (test instanceof Test.Logic logic) {
      return NODE + of(logic.operands());
    } else if (test instanceof Test.Wholes wholes) {
      return NODE + whole(wholes.left()) + whole(wholes.right());
    } else if (test instanceof Test.HasBits) {
      return NODE;
    } else if (test instanceof Test.Reals reals) {
      return NODE + real(reals.left()) + real(reals.right());
    } else if (test instanceof Test.SameText same) {
      return NODE + of(same.left()) + of(same.right());
    }
    return PROCEDURE_CALL;
  }

  private static int whole(Whole whole) {
    if (whole instanceof Whole.Literal || whole instanceof Whole.Load) {
      return NODE / 2;
    } else if (whole instanceof Whole.Binary binary) {
      return NODE + whole(binary.left()) + whole(binary.right());
    } else if (whole instanceof Whole.Bits bits) {
      return NODE + real(bits.value());
    } else if (whole instanceof Whole.OfTest test) {
      return NODE + test(test.test());
    } else if (whole instanceof Whole.Length length) {
      return NODE + real(length.seconds());
    }
    return call(((Whole.Pick) whole).call());
  }

  private static int real(Real real) {
    if (real instanceof Real.Ask ask) {
      return call(ask.call());
    } else if (real instanceof Real.Literal) {
      return NODE / 2;
    }
    return NODE + (real instanceof Real.OfWhole whole ? whole(whole.value()) : of(real.operands()));
  }

  private static int call(Call call) {
    return GAME_CALL + of(call.before());
  }
}
