package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Call;
import dev.stancefsm.internal.compile.program.Callers;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Real;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Text;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program's trees into linked instructions, last to first, so that each is made knowing
 * where it leads. {@code and}, {@code or}, {@code not} and most calls become mere links.
 */
final class Threader {
  /** Where a procedure goes when it returns true, and when it returns false. */
  private record Exits(Instruction yes, Instruction no) {}

  private final Program program;
  private final Linkage linkage;
  private final Exits returns = new Exits(returning(true), returning(false));
  private final int[] callers;
  private final @Nullable Instruction[] threaded;

  Threader(Program program, Linkage linkage) {
    this.program = program;
    this.linkage = linkage;
    this.callers = Callers.count(program);
    this.threaded = new Instruction[callers.length];
  }

  private static Instruction returning(boolean result) {
    Instruction instruction = new Instruction(Instruction.RETURN);
    instruction.literal = result ? 1 : 0;
    return instruction;
  }

  Instruction procedure(int index) {
    Instruction first = threaded[index];
    if (first == null) {
      first = ops(program.procedures().get(index).body(), returns.no(), returns);
      threaded[index] = first;
    }
    return first;
  }

  private Instruction call(int procedure, Instruction yes, Instruction no) {
    if (callers[procedure] == 1) {
      return ops(program.procedures().get(procedure).body(), no, new Exits(yes, no));
    }
    Instruction call = make(Instruction.CALL, 0, 0, 0, yes, no);
    call.callee = procedure(procedure);
    return call;
  }

  private Instruction ops(List<Op> ops, Instruction after, Exits exits) {
    Instruction next = after;
    for (int i = ops.size() - 1; i >= 0; i--) {
      next = op(ops.get(i), next, exits);
    }
    return next;
  }

  private Instruction op(Op op, Instruction next, Exits exits) {
    if (op instanceof Op.Store store) {
      return store(store, next);
    } else if (op instanceof Op.If branch) {
      return test(
          branch.test(), ops(branch.then(), next, exits), ops(branch.otherwise(), next, exits));
    } else if (op instanceof Op.Run run) {
      return call(run.procedure(), next, next);
    } else if (op instanceof Op.Return result) {
      return result.result() ? exits.yes() : exits.no();
    } else if (op instanceof Op.Signal signal) {
      return make(
          Instruction.SIGNAL, signal.event(), signal.subject(), signal.detail(), next, next);
    } else if (op instanceof Op.Do action) {
      return game(Instruction.DO, action.call(), next, next);
    } else if (op instanceof Op.Switch choice) {
      return choose(choice, next, exits);
    } else if (op instanceof Op.Clear clear) {
      return make(Instruction.CLEAR, clear.from(), clear.to(), 0, next, next);
    } else if (op instanceof Op.StoreText store) {
      Instruction instruction = make(Instruction.STORE_TEXT, store.index(), 0, 0, next, next);
      instruction.left = text(store.value());
      return instruction;
    }
    Instruction loop = make(Instruction.CALL, 0, 0, 0, next, next);
    loop.callee = test(((Op.Repeat) op).test(), returns.yes(), returns.no());
    loop.next = loop;
    return loop;
  }

  private Instruction store(Op.Store store, Instruction next) {
    int slot = store.slot();
    Whole value = store.value();
    if (value instanceof Whole.Literal literal) {
      return update(slot, slot, 0, 0, literal.value(), next);
    } else if (value instanceof Whole.Load load) {
      return update(slot, load.slot(), 0, -1, 0, next);
    } else if (value instanceof Whole.Binary binary
        && binary.left() instanceof Whole.Load load
        && binary.right() instanceof Whole.Literal literal) {
      long operand = literal.value();
      return switch (binary.operation()) {
        case ADD -> update(slot, load.slot(), 0, -1, operand, next);
        case SUBTRACT -> update(slot, load.slot(), 0, -1, -operand, next);
        case AND -> update(slot, load.slot(), 0, operand, 0, next);
        case OR -> update(slot, load.slot(), 0, ~operand, operand, next);
        case SHIFT_LEFT -> update(slot, load.slot(), (int) operand, -1, 0, next);
      };
    }
    boolean real = value instanceof Whole.Bits;
    Instruction instruction =
        make(real ? Instruction.STORE_REAL : Instruction.STORE, slot, 0, 0, next, next);
    instruction.left = real ? real(((Whole.Bits) value).value()) : whole(value);
    return instruction;
  }

  private static Instruction update(
      int to, int from, int shift, long mask, long plus, Instruction next) {
    Instruction instruction = make(Instruction.UPDATE, to, from, plus, next, next);
    instruction.shift = shift;
    instruction.mask = mask;
    return instruction;
  }

  private Instruction choose(Op.Switch choice, Instruction next, Exits exits) {
    List<Op.Case> cases = choice.cases();
    int least = cases.isEmpty() ? 0 : cases.get(0).key();
    int range = cases.isEmpty() ? 0 : cases.get(cases.size() - 1).key() - least + 1;
    int slot = choice.key() instanceof Whole.Load load ? load.slot() : -1;
    boolean dense = slot >= 0 && range <= 64 + 16 * cases.size();
    Instruction instruction =
        make(dense ? Instruction.SWITCH : Instruction.SEARCH, least, slot, 0, next, next);
    instruction.left = whole(choice.key());
    instruction.cases = new Instruction[dense ? range : cases.size()];
    instruction.keys = new int[dense ? 0 : cases.size()];
    Arrays.fill(instruction.cases, next);
    for (int i = 0; i < cases.size(); i++) {
      int key = cases.get(i).key();
      instruction.cases[dense ? key - least : i] = ops(cases.get(i).body(), next, exits);
      if (!dense) {
        instruction.keys[i] = key;
      }
    }
    return instruction;
  }

  private Instruction test(Test test, Instruction yes, Instruction no) {
    if (test instanceof Test.Literal literal) {
      return literal.value() ? yes : no;
    } else if (test instanceof Test.Not not) {
      return test(not.operand(), no, yes);
    } else if (test instanceof Test.Logic logic) {
      Instruction next = logic.all() ? yes : no;
      for (int i = logic.operands().size() - 1; i >= 0; i--) {
        Test operand = logic.operands().get(i);
        next = logic.all() ? test(operand, next, no) : test(operand, yes, next);
      }
      return next;
    } else if (test instanceof Test.Ask ask) {
      return game(Instruction.ASK, ask.call(), yes, no);
    } else if (test instanceof Test.HasBits bits) {
      return matches(bits.slot(), bits.mask(), 0, no, yes);
    } else if (test instanceof Test.Wholes wholes) {
      return wholes(wholes, yes, no);
    } else if (test instanceof Test.Reals reals) {
      return reals(reals, yes, no);
    } else if (test instanceof Test.SameText same) {
      return compare(
          Instruction.SAME_TEXT, Relation.EQUAL, text(same.left()), text(same.right()), yes, no);
    } else if (test instanceof Test.Returns procedure) {
      return call(procedure.procedure(), yes, no);
    } else if (test instanceof Test.Member member) {
      Instruction instruction = make(Instruction.MEMBER, member.slot(), 0, 0, yes, no);
      instruction.set = member.set();
      return instruction;
    }
    Test.Watch watch = (Test.Watch) test;
    return test(
        watch.operand(),
        make(Instruction.WATCH, watch.note(), 0, 1, yes, yes),
        make(Instruction.WATCH, watch.note(), 0, 0, no, no));
  }

  private Instruction wholes(Test.Wholes test, Instruction yes, Instruction no) {
    Relation relation = test.relation();
    if (test.left() instanceof Whole.Load left) {
      if (relation == Relation.EQUAL && test.right() instanceof Whole.Literal literal) {
        return matches(left.slot(), -1, literal.value(), yes, no);
      } else if ((relation == Relation.EQUAL || relation == Relation.LESS)
          && test.right() instanceof Whole.Load right) {
        return make(
            relation == Relation.EQUAL ? Instruction.SLOTS_EQUAL : Instruction.SLOTS_LESS,
            left.slot(),
            right.slot(),
            0,
            yes,
            no);
      }
    }
    return compare(Instruction.WHOLES, relation, whole(test.left()), whole(test.right()), yes, no);
  }

  private static Instruction matches(
      int slot, long mask, long bits, Instruction yes, Instruction no) {
    Instruction instruction = make(Instruction.MATCHES, slot, 0, bits, yes, no);
    instruction.mask = mask;
    return instruction;
  }

  /**
   * Every comparison with a finite literal is a test for one closed range, which NaN is outside.
   */
  private Instruction reals(Test.Reals test, Instruction yes, Instruction no) {
    Relation relation = test.relation();
    if (!(test.right() instanceof Real.Literal literal) || !Double.isFinite(literal.value())) {
      return compare(Instruction.REALS, relation, real(test.left()), real(test.right()), yes, no);
    }
    boolean outside = relation == Relation.UNEQUAL;
    Instruction instruction =
        make(Instruction.WITHIN, 0, 0, 0, outside ? no : yes, outside ? yes : no);
    double bound = literal.value();
    instruction.left = real(test.left());
    instruction.low =
        switch (relation) {
          case LESS, AT_MOST -> Double.NEGATIVE_INFINITY;
          case GREATER -> Math.nextUp(bound);
          default -> bound;
        };
    instruction.high =
        switch (relation) {
          case GREATER, AT_LEAST -> Double.POSITIVE_INFINITY;
          case LESS -> Math.nextDown(bound);
          default -> bound;
        };
    return instruction;
  }

  private static Instruction compare(
      int code, Relation relation, Operand left, Operand right, Instruction yes, Instruction no) {
    Instruction instruction = make(code, 0, 0, 0, yes, no);
    instruction.relation = relation;
    instruction.left = left;
    instruction.right = right;
    return instruction;
  }

  private Instruction game(int code, Call call, Instruction yes, Instruction no) {
    Instruction instruction = make(code, 0, 0, 0, yes, no);
    instruction.game = new GameSite(program.sites(), call.site(), linkage);
    return ops(call.before(), instruction, returns);
  }

  private static Instruction make(
      int code, int a, int b, long literal, Instruction next, Instruction other) {
    Instruction instruction = new Instruction(code);
    instruction.a = a;
    instruction.b = b;
    instruction.literal = literal;
    instruction.next = next;
    instruction.other = other;
    return instruction;
  }

  private Operand whole(Whole whole) {
    if (whole instanceof Whole.Literal literal) {
      return new Operand.Literal(literal.value(), 0, "");
    } else if (whole instanceof Whole.Load load) {
      return new Operand.Load(load.slot());
    } else if (whole instanceof Whole.Binary binary) {
      return new Operand.Compound(whole, List.of(whole(binary.left()), whole(binary.right())));
    } else if (whole instanceof Whole.OfTest test) {
      return new Operand.OfTest(test(test.test(), returns.yes(), returns.no()));
    } else if (whole instanceof Whole.Pick pick) {
      return ask(pick.call());
    }
    return new Operand.Compound(
        whole,
        List.of(
            real(
                whole instanceof Whole.Bits bits
                    ? bits.value()
                    : ((Whole.Length) whole).seconds())));
  }

  private Operand real(Real real) {
    if (real instanceof Real.Literal literal) {
      return new Operand.Literal(0, literal.value(), "");
    } else if (real instanceof Real.Load load) {
      return new Operand.Load(load.slot());
    } else if (real instanceof Real.Ask ask) {
      return ask(ask.call());
    } else if (real instanceof Real.OfWhole whole) {
      return new Operand.Compound(real, List.of(whole(whole.value())));
    } else if (real instanceof Real.Arithmetic arithmetic) {
      return new Operand.Arithmetic(
          arithmetic.operator(), real(arithmetic.left()), real(arithmetic.right()));
    }
    List<Operand> operands = new ArrayList<>();
    for (Real operand : real.operands()) {
      operands.add(real(operand));
    }
    return new Operand.Compound(real, operands);
  }

  private Operand text(Text text) {
    if (text instanceof Text.Literal literal) {
      return new Operand.Literal(0, 0, literal.value());
    }
    return text instanceof Text.Ask ask
        ? ask(ask.call())
        : new Operand.Compound(text, List.of(text(((Text.Watch) text).operand())));
  }

  private Operand ask(Call call) {
    Instruction before = call.before().isEmpty() ? null : ops(call.before(), returns.no(), returns);
    return new Operand.Ask(before, new GameSite(program.sites(), call.site(), linkage));
  }
}
