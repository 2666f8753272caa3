package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program's trees into linked instructions, last to first, so that each is made knowing
 * where it leads. {@code and}, {@code or}, {@code not} and most calls become mere links.
 */
final class Linker {
  /**
   * A procedure of at most this many fragments, with all that it calls, is copied to each caller.
   */
  private static final int MAX_COPIED = 48;

  private final Program program;
  private final Linkage linkage;
  private final Evaluator.Maker evaluators = new Evaluator.Maker(this);
  private final Instruction returnTrue = new Instruction(Instruction.RETURN, 1);
  private final Instruction returnFalse = new Instruction(Instruction.RETURN, 0);

  /** By procedure, how many places call it. One with a single caller is linked in place. */
  private final int[] callers;

  private final @Nullable Instruction[] linked;

  /** By procedure, its copy for the callers that have nothing left to do, and so can jump to it. */
  private final @Nullable Instruction[] tails;

  Linker(Program program, Linkage linkage) {
    this.program = program;
    this.linkage = linkage;
    this.callers = new int[program.procedures().size()];
    this.linked = new Instruction[callers.length];
    this.tails = new Instruction[callers.length];
    for (Program.Procedure procedure : program.procedures()) {
      countCalls(procedure.body());
    }
  }

  private void countCalls(List<? extends Fragment> fragments) {
    for (Fragment fragment : fragments) {
      if (fragment instanceof Operand.Call call) {
        callers[call.procedure()]++;
      }
      countCalls(fragment.parts());
    }
  }

  Instruction procedure(int index) {
    Instruction first = linked[index];
    if (first == null) {
      first = procedure(program.procedures().get(index).body());
      linked[index] = first;
    }
    return first;
  }

  Instruction procedure(List<Op> body) {
    return new Continuation(returnFalse, returnTrue, returnFalse).after(body);
  }

  /** Links instructions that return the value of a test. */
  Instruction returning(Operand test) {
    return test(test, returnTrue, returnFalse);
  }

  LinkedSite site(Operand.CallGame call) {
    return new LinkedSite(program.sites(), call.site(), linkage);
  }

  /**
   * Links an operation to what follows it: {@code next} as a rule, and one of the others if it
   * returns.
   */
  private final class Continuation implements Op.Visitor<Instruction> {
    private final Instruction next;
    private final Instruction onTrue;
    private final Instruction onFalse;

    Continuation(Instruction next, Instruction onTrue, Instruction onFalse) {
      this.next = next;
      this.onTrue = onTrue;
      this.onFalse = onFalse;
    }

    /** Returns the first instruction of operations that this sequel comes after. */
    Instruction after(List<Op> ops) {
      Instruction first = next;
      for (int i = ops.size() - 1; i >= 0; i--) {
        first = ops.get(i).accept(new Continuation(first, onTrue, onFalse));
      }
      return first;
    }

    @Override
    public Instruction store(Op.Store op) {
      int slot = op.slot();
      Operand value = op.value();
      Sum sum = Sum.of(value);
      if (sum != null && sum.secondTimes == 0) {
        return update(slot, sum.first, sum.firstTimes, -1, sum.plus);
      } else if (value.kind() == Kind.BOOLEAN) {
        return test(value, update(slot, slot, 0, 0, 1), update(slot, slot, 0, 0, 0));
      } else if (value instanceof Operand.Select select) {
        return test(
            select.test(),
            store(new Op.Store(slot, select.then())),
            store(new Op.Store(slot, select.otherwise())));
      } else if (value instanceof Operand.Compute compute
          && compute.parts().size() == 2
          && compute.parts().get(0) instanceof Operand.Load load
          && compute.parts().get(1) instanceof Operand.Constant constant) {
        long bits = constant.bits();
        return switch (compute.primitive()) {
          case AND -> update(slot, load.slot(), 1, bits, 0);
          case OR -> update(slot, load.slot(), 1, ~bits, bits);
          case SHIFT_LEFT -> update(slot, load.slot(), 1L << bits, -1, 0);
          default -> evaluating(Instruction.STORE, slot, compute, next, next);
        };
      }
      return evaluating(Instruction.STORE, slot, value, next, next);
    }

    private Instruction update(int to, int from, long factor, long mask, long plus) {
      Instruction instruction = new Instruction(Instruction.UPDATE, to, from, plus, next, next);
      instruction.factor = factor;
      instruction.mask = mask;
      return instruction;
    }

    @Override
    public Instruction storeText(Op.StoreText op) {
      return evaluating(Instruction.STORE_TEXT, op.index(), op.value(), next, next);
    }

    @Override
    public Instruction clear(Op.Clear op) {
      return op.to() == op.from() + 1
          ? update(op.from(), op.from(), 0, 0, 0)
          : new Instruction(Instruction.CLEAR, op.from(), op.to(), 0, next, next);
    }

    @Override
    public Instruction branch(Op.If op) {
      return test(op.test(), after(op.then()), after(op.otherwise()));
    }

    @Override
    public Instruction choose(Op.Switch op) {
      List<Op.Case> cases = op.cases();
      int least = cases.isEmpty() ? 0 : cases.get(0).key();
      int range = cases.isEmpty() ? 0 : cases.get(cases.size() - 1).key() - least + 1;
      boolean dense = range <= 64 + 16 * cases.size();
      Instruction instruction =
          new Instruction(
              dense ? Instruction.SWITCH : Instruction.SEARCH, op.slot(), least, 0, next, next);
      instruction.cases = new Instruction[dense ? range : cases.size()];
      instruction.keys = new int[cases.size()];
      Arrays.fill(instruction.cases, next);
      for (int i = 0; i < cases.size(); i++) {
        instruction.keys[i] = cases.get(i).key();
        instruction.cases[dense ? instruction.keys[i] - least : i] = after(cases.get(i).body());
      }
      return instruction;
    }

    @Override
    public Instruction repeat(Op.Repeat op) {
      // It changes nothing, and only stands for the test's beginning until there is one.
      Instruction again = update(0, 0, 1, -1, 0);
      again.next = test(op.test(), again, next);
      return again.next;
    }

    @Override
    public Instruction perform(Op.Do op) {
      return test(op.call(), next, next);
    }

    @Override
    public Instruction leave(Op.Return op) {
      return op.result() ? onTrue : onFalse;
    }

    @Override
    public Instruction signal(Op.Signal op) {
      return new Instruction(Instruction.SIGNAL, op.event(), op.subject(), op.detail(), next, next);
    }
  }

  /** Links a test. Those that have no instruction of their own are left to an evaluator. */
  private Instruction test(Operand test, Instruction yes, Instruction no) {
    if (test instanceof Operand.Constant constant) {
      return constant.bits() != 0 ? yes : no;
    } else if (test instanceof Operand.Not not) {
      return test(not.test(), no, yes);
    } else if (test instanceof Operand.Logic logic) {
      Instruction first = logic.all() ? yes : no;
      for (int i = logic.parts().size() - 1; i >= 0; i--) {
        Operand part = logic.parts().get(i);
        first = logic.all() ? test(part, first, no) : test(part, yes, first);
      }
      return first;
    } else if (test instanceof Operand.Call call) {
      return call(call.procedure(), yes, no);
    } else if (test instanceof Operand.CallGame call) {
      Instruction instruction =
          new Instruction(
              call.kind() == Kind.NOTHING ? Instruction.ACT : Instruction.ASK, 0, 0, 0, yes, no);
      instruction.site = site(call);
      instruction.predicate = instruction.site.plainPredicate();
      return new Continuation(instruction, returnTrue, returnFalse).after(call.before());
    } else if (test instanceof Operand.Compare compare) {
      return compare(compare, yes, no);
    }
    return evaluating(Instruction.TEST, 0, test, yes, no);
  }

  private Instruction call(int procedure, Instruction yes, Instruction no) {
    List<Op> body = program.procedures().get(procedure).body();
    if (callers[procedure] == 1 || roomLeft(body, MAX_COPIED) >= 0) {
      return new Continuation(no, yes, no).after(body);
    } else if (yes == returnFalse && no == returnFalse) {
      Instruction tail = tails[procedure];
      if (tail == null) {
        tail = new Continuation(no, no, no).after(body);
        tails[procedure] = tail;
      }
      return tail;
    }
    Instruction call = new Instruction(Instruction.CALL, 0, 0, 0, yes, no);
    call.callee = procedure(procedure);
    return call;
  }

  /**
   * Takes fragments, and those of the procedures that they call, from a count until it runs out.
   */
  private int roomLeft(List<? extends Fragment> fragments, int room) {
    int left = room;
    for (int i = 0; i < fragments.size() && left >= 0; i++) {
      Fragment fragment = fragments.get(i);
      left =
          roomLeft(
              fragment instanceof Operand.Call call
                  ? program.procedures().get(call.procedure()).body()
                  : fragment.parts(),
              left - 1);
    }
    return left;
  }

  /** Picks out the comparisons that most ticks make: of states, triggers, timers and ages. */
  private Instruction compare(Operand.Compare test, Instruction yes, Instruction no) {
    Relation relation = test.relation();
    if (test.left().kind() == Kind.DOUBLE) {
      if (test.right() instanceof Operand.Constant bound && Double.isFinite(bound.number())) {
        return within(test.left(), relation, bound.number(), yes, no);
      }
    } else if (relation == Relation.UNEQUAL
        && test.left() instanceof Operand.Compute left
        && left.primitive() == Primitive.AND
        && left.parts().get(0) instanceof Operand.Load load
        && left.parts().get(1) instanceof Operand.Constant mask
        && test.right() instanceof Operand.Constant right) {
      return matches(load.slot(), mask.bits(), right.bits(), no, yes);
    } else if (test.left().kind() == Kind.LONG) {
      Sum sum = Sum.of(Primitive.SUBTRACT.of(test.left(), test.right()));
      if (sum != null && sum.firstTimes == 1) {
        return switch (relation) {
          case EQUAL -> isZero(sum, yes, no);
          case UNEQUAL -> isZero(sum, no, yes);
          case LESS -> against(Instruction.SLOTS_LESS, sum, 0, yes, no);
          case AT_LEAST -> against(Instruction.SLOTS_LESS, sum, 0, no, yes);
          case AT_MOST -> against(Instruction.SLOTS_LESS, sum, 1, yes, no);
          case GREATER -> against(Instruction.SLOTS_LESS, sum, 1, no, yes);
        };
      }
    }
    return evaluating(Instruction.TEST, 0, test, yes, no);
  }

  private static Instruction isZero(Sum sum, Instruction yes, Instruction no) {
    return sum.secondTimes == 0
        ? matches(sum.first, -1, -sum.plus, yes, no)
        : against(Instruction.SLOTS_EQUAL, sum, 0, yes, no);
  }

  /** Compares a sum with a bound, by moving all but its first slot over to the bound's side. */
  private static Instruction against(
      int code, Sum sum, int bound, Instruction yes, Instruction no) {
    Instruction instruction =
        new Instruction(code, sum.first, sum.second, bound - sum.plus, yes, no);
    instruction.factor = -sum.secondTimes;
    return instruction;
  }

  private static Instruction matches(
      int slot, long mask, long bits, Instruction yes, Instruction no) {
    Instruction instruction = new Instruction(Instruction.MATCHES, slot, 0, bits, yes, no);
    instruction.mask = mask;
    return instruction;
  }

  /** Every comparison with a finite bound is a test for one closed range, which NaN is outside. */
  private Instruction within(
      Operand value, Relation relation, double bound, Instruction yes, Instruction no) {
    boolean outside = relation == Relation.UNEQUAL;
    Instruction instruction =
        evaluating(Instruction.WITHIN, 0, value, outside ? no : yes, outside ? yes : no);
    instruction.low =
        switch (relation) {
          case LESS, AT_MOST -> Double.NEGATIVE_INFINITY;
          case GREATER -> Math.nextUp(bound);
          case EQUAL, UNEQUAL, AT_LEAST -> bound;
        };
    instruction.high =
        switch (relation) {
          case GREATER, AT_LEAST -> Double.POSITIVE_INFINITY;
          case LESS -> Math.nextDown(bound);
          case EQUAL, UNEQUAL, AT_MOST -> bound;
        };
    return instruction;
  }

  private Instruction evaluating(
      int code, int a, Operand value, Instruction next, Instruction other) {
    Instruction instruction = new Instruction(code, a, 0, 0, next, other);
    instruction.value = value.accept(evaluators);
    return instruction;
  }
}
