package dev.stancefsm.internal.compile.program;

import java.util.List;

/** Counts the places that call each procedure, so that a back end can tell what to inline. */
public final class Callers {
  private final int[] counts;

  private Callers(int procedures) {
    counts = new int[procedures];
  }

  /** Returns the counts by procedure. */
  public static int[] count(Program program) {
    Callers callers = new Callers(program.procedures().size());
    for (Program.Procedure procedure : program.procedures()) {
      callers.ops(procedure.body());
    }
    return callers.counts;
  }

  private void ops(List<Op> ops) {
    for (Op op : ops) {
      if (op instanceof Op.Run run) {
        counts[run.procedure()]++;
      } else if (op instanceof Op.If branch) {
        test(branch.test());
        ops(branch.then());
        ops(branch.otherwise());
      } else if (op instanceof Op.Store store) {
        whole(store.value());
      } else if (op instanceof Op.Do action) {
        ops(action.call().before());
      } else if (op instanceof Op.Switch choice) {
        whole(choice.key());
        for (Op.Case each : choice.cases()) {
          ops(each.body());
        }
      } else if (op instanceof Op.Repeat repeat) {
        test(repeat.test());
      } else if (op instanceof Op.StoreText store) {
        text(store.value());
      }
    }
  }

  private void test(Test test) {
    if (test instanceof Test.Returns call) {
      counts[call.procedure()]++;
    } else if (test instanceof Test.Ask ask) {
      ops(ask.call().before());
    } else if (test instanceof Test.Not not) {
      test(not.operand());
    } else if (test instanceof Test.Logic logic) {
      for (Test operand : logic.operands()) {
        test(operand);
      }
    } else if (test instanceof Test.Wholes wholes) {
      whole(wholes.left());
      whole(wholes.right());
    } else if (test instanceof Test.Reals reals) {
      real(reals.left());
      real(reals.right());
    } else if (test instanceof Test.SameText same) {
      text(same.left());
      text(same.right());
    } else if (test instanceof Test.Watch watch) {
      test(watch.operand());
    }
  }

  private void whole(Whole whole) {
    if (whole instanceof Whole.Binary binary) {
      whole(binary.left());
      whole(binary.right());
    } else if (whole instanceof Whole.Bits bits) {
      real(bits.value());
    } else if (whole instanceof Whole.OfTest test) {
      test(test.test());
    } else if (whole instanceof Whole.Length length) {
      real(length.seconds());
    } else if (whole instanceof Whole.Pick pick) {
      ops(pick.call().before());
    }
  }

  private void real(Real real) {
    if (real instanceof Real.Ask ask) {
      ops(ask.call().before());
    } else if (real instanceof Real.OfWhole whole) {
      whole(whole.value());
    }
    for (Real operand : real.operands()) {
      real(operand);
    }
  }

  private void text(Text text) {
    if (text instanceof Text.Ask ask) {
      ops(ask.call().before());
    } else if (text instanceof Text.Watch watch) {
      text(watch.operand());
    }
  }
}
