package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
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
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.run.bytecode.GeneratedMethod.Purpose;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes operands. Each leaves its value on the stack, a boolean as an int, unless it is a jump.
 */
final class OperandEmitter implements Operand.Visitor<MethodEmitter> {
  private static final String VALUE = "dev/stancefsm/internal/compile/value/";
  private static final String MATH = "java/lang/Math";

  private final MethodEmitter code;
  private final MethodVisitor out;
  private final OpEmitter ops;

  OperandEmitter(MethodEmitter code, OpEmitter ops) {
    this.code = code;
    this.out = code.out;
    this.ops = ops;
  }

  /** Pushes a method's result, which is never left to yet another method. */
  void result(Operand operand) {
    operand.accept(this);
    toBits(operand.kind());
  }

  void push(Operand operand) {
    if (leavesOut(operand)) {
      code.callApart(Purpose.ORDINARY, List.of(), operand);
      fromBits(operand.kind());
    } else {
      operand.accept(this);
    }
  }

  /** Pushes a value as a slot would hold it. */
  void pushBits(Operand operand) {
    if (operand instanceof Operand.Constant constant) {
      code.pushLong(constant.bits());
    } else {
      push(operand);
      toBits(operand.kind());
    }
  }

  /** Text stays here, since a method cannot give it. */
  private boolean leavesOut(Operand operand) {
    return operand.kind() != Kind.TEXT && code.leavesOut(List.of(operand));
  }

  /** Jumps if a test gives the wanted result, and otherwise goes on. */
  void jump(Operand test, boolean wanted, Label target) {
    if (leavesOut(test)) {
      push(test);
      out.visitJumpInsn(wanted ? IFNE : IFEQ, target);
    } else {
      jumpHere(test, wanted, target);
    }
  }

  /** Three kinds of test are jumps by nature. Any other is pushed, and its value tested. */
  private void jumpHere(Operand test, boolean wanted, Label target) {
    if (test instanceof Operand.Not not) {
      jump(not.test(), !wanted, target);
    } else if (test instanceof Operand.Logic logic) {
      jumpOnLogic(logic, wanted, target);
    } else if (test instanceof Operand.Compare compare) {
      jumpOnCompare(compare, wanted, target);
    } else {
      test.accept(this);
      out.visitJumpInsn(wanted ? IFNE : IFEQ, target);
    }
  }

  private void jumpOnLogic(Operand.Logic logic, boolean wanted, Label target) {
    List<Operand> parts = logic.parts();
    if (parts.size() > 1 && code.leavesOut(parts)) {
      parts = new ArrayList<>();
      for (List<Operand> run : CodeSize.cut(logic.parts())) {
        parts.add(run.size() == 1 ? run.get(0) : new Operand.Logic(logic.all(), run));
      }
    }
    // One part decides an `and` by being false, and an `or` by being true.
    boolean deciding = !logic.all();
    Label end = new Label();
    for (int i = 0; i < parts.size() - 1; i++) {
      jump(parts.get(i), deciding, wanted == deciding ? target : end);
    }
    if (!parts.isEmpty()) {
      jump(parts.get(parts.size() - 1), wanted, target);
    } else if (logic.all() == wanted) {
      out.visitJumpInsn(GOTO, target);
    }
    out.visitLabel(end);
  }

  private void jumpOnCompare(Operand.Compare test, boolean wanted, Label target) {
    Relation relation = test.relation();
    Kind kind = test.left().kind();
    push(test.left());
    push(test.right());
    if (kind == Kind.TEXT) {
      code.callVirtual("java/lang/String", "equals", "(" + MethodEmitter.OBJECT + ")Z");
      out.visitJumpInsn(wanted == (relation == Relation.EQUAL) ? IFNE : IFEQ, target);
      return;
    }
    // NaN must come out on the side on which the relation fails.
    int ofDoubles = relation == Relation.LESS || relation == Relation.AT_MOST ? DCMPG : DCMPL;
    out.visitInsn(kind == Kind.DOUBLE ? ofDoubles : kind == Kind.LONG ? LCMP : IXOR);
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

  private MethodEmitter pushByJumping(Operand test) {
    Label no = new Label();
    Label end = new Label();
    jumpHere(test, false, no);
    code.push(1);
    out.visitJumpInsn(GOTO, end);
    out.visitLabel(no);
    code.push(0);
    out.visitLabel(end);
    return code;
  }

  @Override
  public MethodEmitter not(Operand.Not operand) {
    return pushByJumping(operand);
  }

  @Override
  public MethodEmitter logic(Operand.Logic operand) {
    return pushByJumping(operand);
  }

  @Override
  public MethodEmitter compare(Operand.Compare operand) {
    return pushByJumping(operand);
  }

  @Override
  public MethodEmitter constant(Operand.Constant operand) {
    if (operand.kind() == Kind.TEXT) {
      // The constant pool would refuse a long one.
      code.pushObject(operand.text());
      out.visitTypeInsn(CHECKCAST, "java/lang/String");
    } else if (operand.kind() == Kind.DOUBLE) {
      out.visitLdcInsn(operand.number());
    } else {
      code.pushLong(operand.bits());
      fromBits(operand.kind());
    }
    return code;
  }

  @Override
  public MethodEmitter load(Operand.Load operand) {
    code.load(operand.slot());
    fromBits(operand.kind());
    return code;
  }

  @Override
  public MethodEmitter member(Operand.Member operand) {
    code.pushObject(operand.set());
    out.visitTypeInsn(CHECKCAST, "java/util/BitSet");
    pushInt(Operand.load(operand.slot()));
    code.callVirtual("java/util/BitSet", "get", "(I)Z");
    return code;
  }

  @Override
  public MethodEmitter sharedText(Operand.SharedText operand) {
    out.visitVarInsn(ALOAD, MethodEmitter.HOST);
    code.pushObject(operand.name());
    out.visitTypeInsn(CHECKCAST, "java/lang/String");
    code.callHost("text", "Ljava/lang/String;)Ljava/lang/String;");
    return code;
  }

  @Override
  public MethodEmitter select(Operand.Select operand) {
    Label otherwise = new Label();
    Label end = new Label();
    jump(operand.test(), false, otherwise);
    push(operand.then());
    out.visitJumpInsn(GOTO, end);
    out.visitLabel(otherwise);
    push(operand.otherwise());
    out.visitLabel(end);
    return code;
  }

  @Override
  public MethodEmitter word(Operand.Word operand) {
    code.pushObject(operand.words());
    pushInt(Operand.load(operand.slot()));
    out.visitMethodInsn(
        INVOKEINTERFACE, "java/util/List", "get", "(I)" + MethodEmitter.OBJECT, true);
    out.visitTypeInsn(CHECKCAST, "java/lang/String");
    return code;
  }

  @Override
  public MethodEmitter placeOfWord(Operand.PlaceOfWord operand) {
    code.pushObject(operand.words());
    push(operand.text());
    out.visitMethodInsn(
        INVOKEINTERFACE, "java/util/List", "indexOf", "(" + MethodEmitter.OBJECT + ")I", true);
    out.visitInsn(I2L);
    return code;
  }

  @Override
  public MethodEmitter request(Operand.Request operand) {
    out.visitVarInsn(ALOAD, MethodEmitter.HOST);
    code.push(operand.message());
    code.push(operand.slot());
    code.callHost(operand.verb().method, "II)Z");
    return code;
  }

  @Override
  public MethodEmitter arithmetic(Operand.Arithmetic operand) {
    combine(
        operand.parts(),
        switch (operand.operator()) {
          case ADD -> DADD;
          case SUBTRACT -> DSUB;
          case MULTIPLY -> DMUL;
          case DIVIDE -> DDIV;
          case REMAINDER -> DREM;
        });
    return code;
  }

  @Override
  public MethodEmitter apply(Operand.Apply operand) {
    List<Operand> parts = operand.parts();
    push(parts.get(0));
    switch (operand.function()) {
      case ABS, FLOOR, CEIL, SQRT -> code.callStatic(MATH, operand.function().id(), "(D)D");
      case MIN, MAX -> callMath(operand.function().id(), parts.get(1));
      case CLAMP -> {
        callMath("max", parts.get(1));
        callMath("min", parts.get(2));
      }
    }
    return code;
  }

  private void callMath(String name, Operand second) {
    push(second);
    code.callStatic(MATH, name, "(DD)D");
  }

  @Override
  public MethodEmitter compute(Operand.Compute operand) {
    List<Operand> parts = operand.parts();
    switch (operand.primitive()) {
      case ADD -> combine(parts, LADD);
      case SUBTRACT -> combine(parts, LSUB);
      case AND -> combine(parts, LAND);
      case OR -> combine(parts, LOR);
      case TO_DOUBLE -> combine(parts, L2D);
      case NEGATE -> combine(parts, DNEG);
      case SHIFT_LEFT -> {
        combine(parts, L2I);
        out.visitInsn(LSHL);
      }
      case SNAP -> {
        combine(parts, L2I);
        code.callStatic(VALUE + "Ticks", "snap", "(DI)D");
      }
      case IN_UNITS -> callTicks(parts, "inUnits", "(JJ)J");
      case AS_SCALE -> callTicks(parts, "asScale", "(D)D");
      case SCALED -> callTicks(parts, "scaled", "(JD)J");
      case LENGTH -> {
        push(parts.get(0));
        pushInt(parts.get(1));
        pushInt(parts.get(2));
        code.callStatic(VALUE + "Ticks", "length", "(DII)J");
      }
    }
    return code;
  }

  @Override
  public MethodEmitter draw(Operand.Draw operand) {
    push(operand.low());
    push(operand.high());
    code.pushSlot(operand.slot());
    code.callStatic(VALUE + "SplitMix", "between", "(DD[JI)D");
    return code;
  }

  @Override
  public MethodEmitter call(Operand.Call operand) {
    code.callProcedure(operand.procedure());
    out.visitInsn(L2I);
    return code;
  }

  @Override
  public MethodEmitter callGame(Operand.CallGame operand) {
    ops.ops(operand.before());
    code.callGame(operand.site(), operand.kind());
    if (operand.kind() == Kind.LONG) {
      out.visitInsn(I2L);
    }
    return code;
  }

  @Override
  public MethodEmitter watch(Operand.Watch operand) {
    throw new IllegalArgumentException("only the interpreter watches values");
  }

  private void callTicks(List<Operand> parts, String name, String descriptor) {
    for (Operand part : parts) {
      push(part);
    }
    code.callStatic(VALUE + "Ticks", name, descriptor);
  }

  /** Pushes operands, and follows them with one instruction. */
  private void combine(List<Operand> parts, int opcode) {
    for (Operand part : parts) {
      push(part);
    }
    out.visitInsn(opcode);
  }

  private void pushInt(Operand ofLong) {
    combine(List.of(ofLong), L2I);
  }

  private void toBits(Kind kind) {
    if (kind == Kind.DOUBLE) {
      code.callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
    } else if (kind == Kind.BOOLEAN) {
      out.visitInsn(I2L);
    }
  }

  private void fromBits(Kind kind) {
    if (kind == Kind.DOUBLE) {
      code.callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
    } else if (kind == Kind.BOOLEAN) {
      out.visitInsn(L2I);
    }
  }
}
