package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Site;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * The method that is being written for a piece, and the calls that it makes.
 *
 * <p>A piece that fits a method is written whole. Of one that does not, only the outermost node is
 * written here, and its parts become pieces in their turn.
 */
final class Code {
  static final int SLOTS = 0;
  static final int CONTEXT = 1;
  static final int HOST = 2;
  static final int KEY = 3;

  /** The index of the site that is calling the game, for the method's one handler to blame. */
  private static final int SITE = 4;

  private static final int LONGEST_INLINED = 325;

  static final String PROGRAM = "dev/stancefsm/internal/compile/program/";
  static final String OBJECT = "Ljava/lang/Object;";

  /** What the game gives, with the names of the interfaces that it is asked through. */
  enum Answer {
    BOOLEAN("Predicate", "BiPredicate", "test", "Z"),
    NUMBER("ToDoubleFunction", "ToDoubleBiFunction", "applyAsDouble", "D"),
    TEXT("Function", "BiFunction", "apply", OBJECT),
    PICK("Function", "BiFunction", "apply", OBJECT),
    NOTHING("Consumer", "BiConsumer", "accept", "V");

    final String plain;
    final String withArguments;
    final String method;
    final String result;

    Answer(String plain, String withArguments, String method, String result) {
      this.plain = "java/util/function/" + plain;
      this.withArguments = "java/util/function/" + withArguments;
      this.method = method;
      this.result = result;
    }
  }

  final Piece piece;
  final MethodVisitor out;

  private final Generator generator;
  private @Nullable Label handler;

  Code(Generator generator, Piece piece) {
    this.generator = generator;
    this.piece = piece;
    this.out = piece.owner().open(piece);
  }

  /** Returns whether a part must be left to a method of its own. */
  boolean leavesOut(Object part) {
    return piece.size() > Sizes.METHOD && Sizes.of(part) > Sizes.TINY;
  }

  /** Returns whether one more {@link Piece.Seldom} may be made, and counts it if so. */
  boolean maySetAside() {
    return generator.seldomLeft-- > 0;
  }

  /** Calls a new method that is made of a part. */
  void callApart(Object part) {
    Piece callee = generator.piece("part", part, Piece.GO_ON);
    if (part instanceof Piece.Cases run && run.cases().size() <= Sizes.CASES) {
      // Placing their procedures now puts them in the same class, where the JIT can inline them.
      for (Op.Case each : run.cases()) {
        if (each.body().size() == 1 && each.body().get(0) instanceof Op.Run only) {
          generator.procedure(only.procedure());
        }
      }
    }
    call(callee);
  }

  void callProcedure(int index) {
    call(generator.procedure(index));
  }

  private void call(Piece callee) {
    boolean near = callee.owner() == piece.owner();
    if (!near) {
      element(PartWriter.PARTS, PartWriter.PART, callee.owner().index);
    }
    out.visitVarInsn(ALOAD, SLOTS);
    out.visitVarInsn(ALOAD, CONTEXT);
    out.visitVarInsn(ALOAD, HOST);
    if (callee.takesKey()) {
      out.visitVarInsn(ILOAD, KEY);
    } else if (!near) {
      push(0);
    }
    if (near) {
      callStatic(PartWriter.NAME, callee.name(), callee.descriptor());
    } else {
      push(callee.index());
      callVirtual(PartWriter.PART, "call", PartWriter.CALL);
    }
  }

  /** Calls the game, once the call's arguments are stored and its sensors have run. */
  void callGame(int index, Answer answer) {
    Site site = generator.program.sites().get(index);
    Linkage.Callback callback = generator.linkage.callbacks().get(site.callback());
    Label from = new Label();
    Label to = new Label();
    handler = handler == null ? new Label() : handler;
    out.visitTryCatchBlock(from, to, handler, "java/lang/Throwable");
    push(index);
    out.visitVarInsn(ISTORE, SITE);
    out.visitLabel(from);
    if (answer == Answer.PICK) {
      pushObject(site);
      out.visitTypeInsn(CHECKCAST, PROGRAM + "Site");
    }
    pushObject(callback.function());
    out.visitVarInsn(ALOAD, CONTEXT);
    boolean both = callback.takesArguments();
    if (both) {
      pushArguments(site, index);
    }
    out.visitMethodInsn(
        INVOKEINTERFACE,
        both ? answer.withArguments : answer.plain,
        answer.method,
        "(" + OBJECT + (both ? OBJECT : "") + ")" + answer.result,
        true);
    if (answer == Answer.PICK) {
      callVirtual(PROGRAM + "Site", "pick", "(" + OBJECT + ")I");
    } else if (answer == Answer.TEXT) {
      callStatic(PROGRAM + "Site", "text", "(" + OBJECT + ")Ljava/lang/String;");
    }
    out.visitLabel(to);
  }

  private void pushArguments(Site site, int index) {
    Arguments constants = generator.linkage.constantsOf(site);
    if (constants != null) {
      pushObject(constants);
      return;
    }
    pushMachinesArguments();
    PartWriter.pushConstant(out, PartWriter.SITES);
    push(index);
    push(site.firstSlot());
    push(site.numbers());
    callVirtual(PROGRAM + "Arguments", "select", "(Ljava/util/List;III)L" + PROGRAM + "Arguments;");
  }

  void pushMachinesArguments() {
    out.visitVarInsn(ALOAD, HOST);
    callVirtual(PROGRAM + "Host", "arguments", "()L" + PROGRAM + "Arguments;");
  }

  /** Returns the value on the stack, and ends the method. */
  void finish() {
    out.visitInsn(LRETURN);
    if (handler != null) {
      out.visitLabel(handler);
      PartWriter.pushConstant(out, PartWriter.SITES);
      out.visitVarInsn(ILOAD, SITE);
      callStatic(
          PROGRAM + "Fault",
          "at",
          "(Ljava/lang/Throwable;Ljava/util/List;I)L" + PROGRAM + "Fault;");
      out.visitInsn(ATHROW);
    }
    if (piece.body() instanceof Piece.Seldom) {
      pad();
    }
    out.visitMaxs(0, 0);
  }

  /** Adds code that never runs, until the method is longer than any that HotSpot inlines. */
  private void pad() {
    Label end = new Label();
    out.visitLabel(end);
    for (int length = end.getOffset(); length <= LONGEST_INLINED; length++) {
      out.visitInsn(NOP);
    }
    out.visitInsn(ATHROW);
  }

  private void element(int list, String type, int index) {
    PartWriter.pushConstant(out, list);
    push(index);
    out.visitMethodInsn(INVOKEINTERFACE, "java/util/List", "get", "(I)" + OBJECT, true);
    out.visitTypeInsn(CHECKCAST, type);
  }

  void callStatic(String owner, String name, String descriptor) {
    out.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
  }

  void callVirtual(String owner, String name, String descriptor) {
    out.visitMethodInsn(INVOKEVIRTUAL, owner, name, descriptor, false);
  }

  /** Pushes the slots and an index into them. */
  void pushSlot(int slot) {
    out.visitVarInsn(ALOAD, SLOTS);
    push(slot);
  }

  void load(int slot) {
    pushSlot(slot);
    out.visitInsn(LALOAD);
  }

  void pushObject(Object constant) {
    piece.owner().push(out, constant);
  }

  void pushLong(long value) {
    if (value == 0 || value == 1) {
      out.visitInsn(LCONST_0 + (int) value);
    } else {
      out.visitLdcInsn(value);
    }
  }

  void push(int value) {
    push(out, value);
  }

  static void push(MethodVisitor out, int value) {
    if (value >= -1 && value <= 5) {
      out.visitInsn(ICONST_0 + value);
    } else if (value == (short) value) {
      out.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    } else {
      out.visitLdcInsn(value);
    }
  }
}
