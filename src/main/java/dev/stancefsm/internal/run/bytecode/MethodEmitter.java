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
import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.run.bytecode.GeneratedMethod.Purpose;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * One method that is being written, and the calls that it makes.
 *
 * <p>A method that is small enough is written whole. Of one that is not, only the outermost
 * fragment is written here, and its parts become methods in their turn.
 */
final class MethodEmitter {
  static final int SLOTS = 0;
  static final int CONTEXT = 1;
  static final int HOST = 2;

  /** The index of the site that is calling the game, for the method's one handler to blame. */
  private static final int SITE = 3;

  private static final int LONGEST_INLINED = 325;

  static final String PROGRAM = "dev/stancefsm/internal/compile/program/";
  static final String OBJECT = "Ljava/lang/Object;";

  final GeneratedMethod method;
  final MethodVisitor out;

  private final Generator generator;
  private @Nullable Label handler;

  MethodEmitter(Generator generator, GeneratedMethod method) {
    this.generator = generator;
    this.method = method;
    this.out = method.owner().open(method);
  }

  /** Returns whether fragments must be left to a method of their own. */
  boolean leavesOut(List<? extends Fragment> fragments) {
    return method.size() > CodeSize.METHOD && CodeSize.of(fragments) > CodeSize.TINY;
  }

  /** Returns whether one more {@link Purpose#RARE} method may be made, and counts it if so. */
  boolean maySetAside() {
    return generator.rareLeft-- > 0;
  }

  /** Calls a new method that is made of operations and a result. */
  void callApart(Purpose purpose, List<Op> ops, Operand result) {
    GeneratedMethod callee = generator.method("part", purpose, ops, result);
    if (purpose == Purpose.CASES
        && ops.get(0) instanceof Op.Switch run
        && run.cases().size() <= CodeSize.CASES) {
      // Placing their procedures now puts them in the same class, where the JIT can inline them.
      for (Op.Case each : run.cases()) {
        if (each.body().size() == 1
            && each.body().get(0) instanceof Op.Do only
            && only.call() instanceof Operand.Call call) {
          generator.procedure(call.procedure());
        }
      }
    }
    call(callee);
  }

  void callProcedure(int index) {
    call(generator.procedure(index));
  }

  private void call(GeneratedMethod callee) {
    boolean near = callee.owner() == method.owner();
    if (!near) {
      ClassEmitter.pushConstant(out, ClassEmitter.CLASSES);
      push(callee.owner().index);
      out.visitMethodInsn(INVOKEINTERFACE, "java/util/List", "get", "(I)" + OBJECT, true);
      out.visitTypeInsn(CHECKCAST, ClassEmitter.SUPERCLASS);
    }
    out.visitVarInsn(ALOAD, SLOTS);
    out.visitVarInsn(ALOAD, CONTEXT);
    out.visitVarInsn(ALOAD, HOST);
    if (near) {
      callStatic(ClassEmitter.NAME, callee.name(), GeneratedMethod.DESCRIPTOR);
    } else {
      push(callee.index());
      callVirtual(ClassEmitter.SUPERCLASS, "call", ClassEmitter.CALL);
    }
  }

  /** Calls the game, once the call's arguments are stored and its sensors have run. */
  void callGame(int index, Kind answer) {
    Site site = generator.program.sites().get(index);
    Linkage.Callback callback = generator.linkage.callbacks().get(site.callback());
    Label from = new Label();
    Label to = new Label();
    handler = handler == null ? new Label() : handler;
    out.visitTryCatchBlock(from, to, handler, "java/lang/Throwable");
    push(index);
    out.visitVarInsn(ISTORE, SITE);
    out.visitLabel(from);
    if (answer == Kind.LONG) {
      pushObject(site);
      out.visitTypeInsn(CHECKCAST, PROGRAM + "Site");
    }
    pushObject(callback.function());
    out.visitVarInsn(ALOAD, CONTEXT);
    boolean both = callback.takesArguments();
    if (both) {
      pushArguments(site, index);
    }
    switch (answer) {
      case BOOLEAN -> callFunction(both ? "BiPredicate" : "Predicate", "test", both, "Z");
      case DOUBLE ->
          callFunction(
              both ? "ToDoubleBiFunction" : "ToDoubleFunction", "applyAsDouble", both, "D");
      case LONG, TEXT -> callFunction(both ? "BiFunction" : "Function", "apply", both, OBJECT);
      case NOTHING -> callFunction(both ? "BiConsumer" : "Consumer", "accept", both, "V");
    }
    if (answer == Kind.LONG) {
      callVirtual(PROGRAM + "Site", "pick", "(" + OBJECT + ")I");
    } else if (answer == Kind.TEXT) {
      callStatic(PROGRAM + "Site", "text", "(" + OBJECT + ")Ljava/lang/String;");
    }
    out.visitLabel(to);
  }

  private void callFunction(String type, String name, boolean takesArguments, String result) {
    String descriptor = "(" + OBJECT + (takesArguments ? OBJECT : "") + ")" + result;
    out.visitMethodInsn(INVOKEINTERFACE, "java/util/function/" + type, name, descriptor, true);
  }

  private void pushArguments(Site site, int index) {
    Arguments constants = generator.linkage.constantsOf(site);
    if (constants != null) {
      pushObject(constants);
      return;
    }
    pushMachinesArguments();
    ClassEmitter.pushConstant(out, ClassEmitter.SITES);
    push(index);
    push(site.firstSlot());
    push(site.numbers());
    callVirtual(PROGRAM + "Arguments", "select", "(Ljava/util/List;III)L" + PROGRAM + "Arguments;");
  }

  void pushMachinesArguments() {
    out.visitVarInsn(ALOAD, HOST);
    callHost("arguments", ")L" + PROGRAM + "Arguments;");
  }

  /** Calls a method of {@link Runner} that takes the host, given the rest of its descriptor. */
  void callHost(String name, String rest) {
    callStatic(PROGRAM + "Runner", name, "(L" + PROGRAM + "Host;" + rest);
  }

  /** Returns the value on the stack, and ends the method. */
  void finish() {
    out.visitInsn(LRETURN);
    if (handler != null) {
      out.visitLabel(handler);
      ClassEmitter.pushConstant(out, ClassEmitter.SITES);
      out.visitVarInsn(ILOAD, SITE);
      callStatic(
          PROGRAM + "Fault",
          "at",
          "(Ljava/lang/Throwable;Ljava/util/List;I)L" + PROGRAM + "Fault;");
      out.visitInsn(ATHROW);
    }
    if (method.purpose() == Purpose.RARE) {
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
    method.owner().push(out, constant);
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
