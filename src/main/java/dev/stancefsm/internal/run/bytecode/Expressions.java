package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DDIV;
import static org.objectweb.asm.Opcodes.DMUL;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.DSUB;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.stancefsm.internal.compile.program.Real;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Text;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes expressions. A value is left on the stack; a test is a jump. */
final class Expressions {
  private static final String VALUE = "dev/stancefsm/internal/compile/value/";
  private static final String MATH = "java/lang/Math";

  private final Code code;
  private final MethodVisitor out;
  private final Statements statements;

  Expressions(Code code, Statements statements) {
    this.code = code;
    this.out = code.out;
    this.statements = statements;
  }

  /** Writes the expression that a method was made for, as a {@code long}. */
  void result(Object body) {
    if (body instanceof Test test) {
      Label no = new Label();
      jumpHere(test, false, no);
      oneOrZero(no);
    } else if (body instanceof Real real) {
      realHere(real);
      toBits();
    } else {
      wholeHere((Whole) body);
    }
  }

  /** Jumps if a test gives the wanted result, and otherwise goes on. */
  void jump(Test test, boolean wanted, Label target) {
    if (code.leavesOut(test)) {
      code.callApart(test);
      out.visitInsn(L2I);
      jumpOnInt(wanted, target);
    } else {
      jumpHere(test, wanted, target);
    }
  }

  private void jumpHere(Test test, boolean wanted, Label target) {
    if (test instanceof Test.Ask ask) {
      statements.callGame(ask.call(), Code.Answer.BOOLEAN);
      jumpOnInt(wanted, target);
    } else if (test instanceof Test.Not not) {
      jump(not.operand(), !wanted, target);
    } else if (test instanceof Test.Logic logic) {
      logic(logic, wanted, target);
    } else if (test instanceof Test.Wholes wholes) {
      whole(wholes.left());
      whole(wholes.right());
      compare(LCMP, wholes.relation(), wanted, target);
    } else if (test instanceof Test.HasBits bits) {
      code.load(bits.slot());
      code.pushLong(bits.mask());
      out.visitInsn(LAND);
      code.pushLong(0);
      compare(LCMP, Relation.UNEQUAL, wanted, target);
    } else if (test instanceof Test.Reals reals) {
      real(reals.left());
      real(reals.right());
      // NaN must come out on the side on which the relation fails.
      boolean below = reals.relation() == Relation.LESS || reals.relation() == Relation.AT_MOST;
      compare(below ? DCMPG : DCMPL, reals.relation(), wanted, target);
    } else if (test instanceof Test.Literal literal) {
      if (literal.value() == wanted) {
        out.visitJumpInsn(GOTO, target);
      }
    } else {
      pushBoolean(test);
      jumpOnInt(wanted, target);
    }
  }

  private void pushBoolean(Test test) {
    if (test instanceof Test.Returns call) {
      code.callProcedure(call.procedure());
      out.visitInsn(L2I);
    } else if (test instanceof Test.SameText same) {
      text(same.left());
      text(same.right());
      code.callVirtual("java/lang/String", "equals", "(" + Code.OBJECT + ")Z");
    } else {
      Test.Member member = (Test.Member) test;
      code.pushObject(member.set());
      out.visitTypeInsn(CHECKCAST, "java/util/BitSet");
      code.load(member.slot());
      out.visitInsn(L2I);
      code.callVirtual("java/util/BitSet", "get", "(I)Z");
    }
  }

  private void logic(Test.Logic logic, boolean wanted, Label target) {
    List<Test> operands = logic.operands();
    if (operands.size() > 1 && code.leavesOut(operands)) {
      operands = new ArrayList<>();
      for (List<Test> run : Sizes.cut(logic.operands())) {
        operands.add(run.size() == 1 ? run.get(0) : new Test.Logic(logic.all(), run));
      }
    }
    // One operand settles an `and` by being false, and an `or` by being true.
    boolean settling = !logic.all();
    Label end = new Label();
    for (int i = 0; i < operands.size() - 1; i++) {
      jump(operands.get(i), settling, wanted == settling ? target : end);
    }
    if (!operands.isEmpty()) {
      jump(operands.get(operands.size() - 1), wanted, target);
    } else if (logic.all() == wanted) {
      out.visitJumpInsn(GOTO, target);
    }
    out.visitLabel(end);
  }

  private void compare(int comparison, Relation relation, boolean wanted, Label target) {
    out.visitInsn(comparison);
    out.visitJumpInsn(
        switch (relation) {
          case EQUAL -> wanted ? IFEQ : IFNE;
          case UNEQUAL -> wanted ? IFNE : IFEQ;
          case LESS -> wanted ? IFLT : IFGE;
          case AT_MOST -> wanted ? IFLE : IFGT;
          case GREATER -> wanted ? IFGT : IFLE;
          case AT_LEAST -> wanted ? IFGE : IFLT;
        },
        target);
  }

  private void jumpOnInt(boolean wanted, Label target) {
    out.visitJumpInsn(wanted ? IFNE : IFEQ, target);
  }

  /** Pushes 1, or 0 for what has jumped to a label. */
  private void oneOrZero(Label no) {
    Label end = new Label();
    code.pushLong(1);
    out.visitJumpInsn(GOTO, end);
    out.visitLabel(no);
    code.pushLong(0);
    out.visitLabel(end);
  }

  void whole(Whole whole) {
    if (code.leavesOut(whole)) {
      code.callApart(whole);
    } else {
      wholeHere(whole);
    }
  }

  private void wholeHere(Whole whole) {
    if (whole instanceof Whole.Literal literal) {
      code.pushLong(literal.value());
    } else if (whole instanceof Whole.Load load) {
      code.load(load.slot());
    } else if (whole instanceof Whole.Binary binary) {
      whole(binary.left());
      whole(binary.right());
      if (binary.operation() == Whole.Operation.SHIFT_LEFT) {
        out.visitInsn(L2I);
      }
      out.visitInsn(
          switch (binary.operation()) {
            case ADD -> LADD;
            case SUBTRACT -> LSUB;
            case AND -> LAND;
            case OR -> LOR;
            case SHIFT_LEFT -> LSHL;
          });
    } else if (whole instanceof Whole.Bits bits) {
      real(bits.value());
      toBits();
    } else if (whole instanceof Whole.OfTest test) {
      Label no = new Label();
      jump(test.test(), false, no);
      oneOrZero(no);
    } else if (whole instanceof Whole.Length length) {
      real(length.seconds());
      code.push(length.tickRate());
      code.push(length.least());
      code.callStatic(VALUE + "Ticks", "length", "(DII)J");
    } else {
      statements.callGame(((Whole.Pick) whole).call(), Code.Answer.PICK);
      out.visitInsn(I2L);
    }
  }

  private void real(Real real) {
    if (code.leavesOut(real)) {
      code.callApart(real);
      fromBits();
    } else {
      realHere(real);
    }
  }

  private void realHere(Real real) {
    if (real instanceof Real.Literal literal) {
      out.visitLdcInsn(literal.value());
    } else if (real instanceof Real.Ask ask) {
      statements.callGame(ask.call(), Code.Answer.NUMBER);
    } else if (real instanceof Real.Load load) {
      code.load(load.slot());
      fromBits();
    } else if (real instanceof Real.OfWhole whole) {
      whole(whole.value());
      out.visitInsn(L2D);
    } else if (real instanceof Real.Apply apply && apply.function() == MathFunction.CLAMP) {
      real(apply.operands().get(0));
      real(apply.operands().get(1));
      code.callStatic(MATH, "max", "(DD)D");
      real(apply.operands().get(2));
      code.callStatic(MATH, "min", "(DD)D");
    } else {
      for (Real operand : real.operands()) {
        real(operand);
      }
      combine(real);
    }
  }

  /** Applies a double's operation to its operands, which are on the stack. */
  private void combine(Real real) {
    if (real instanceof Real.Arithmetic arithmetic) {
      out.visitInsn(
          switch (arithmetic.operator()) {
            case ADD -> DADD;
            case SUBTRACT -> DSUB;
            case MULTIPLY -> DMUL;
            case DIVIDE -> DDIV;
            case REMAINDER -> DREM;
          });
    } else if (real instanceof Real.Apply apply) {
      MathFunction function = apply.function();
      code.callStatic(MATH, function.id(), function.arity() == 1 ? "(D)D" : "(DD)D");
    } else if (real instanceof Real.Snap snap) {
      code.push(snap.tickRate());
      code.callStatic(VALUE + "Ticks", "snap", "(DI)D");
    } else if (real instanceof Real.Draw draw) {
      code.pushSlot(draw.slot());
      code.callStatic(VALUE + "SplitMix", "between", "(DD[JI)D");
    } else if (real instanceof Real.Negate) {
      out.visitInsn(DNEG);
    } else {
      throw new IllegalArgumentException("only the interpreter watches values");
    }
  }

  void text(Text text) {
    if (text instanceof Text.Literal literal) {
      // The constant pool would refuse a long one.
      code.pushObject(literal.value());
      out.visitTypeInsn(CHECKCAST, "java/lang/String");
    } else {
      statements.callGame(((Text.Ask) text).call(), Code.Answer.TEXT);
    }
  }

  private void toBits() {
    code.callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
  }

  private void fromBits() {
    code.callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
  }
}
