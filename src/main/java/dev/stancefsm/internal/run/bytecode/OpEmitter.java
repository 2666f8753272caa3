package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.run.bytecode.GeneratedMethod.Purpose;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes operations. */
final class OpEmitter implements Op.Visitor<MethodEmitter> {
  private final MethodEmitter code;
  private final MethodVisitor out;
  private final OperandEmitter operands;

  OpEmitter(MethodEmitter code) {
    this.code = code;
    this.out = code.out;
    this.operands = new OperandEmitter(code, this);
  }

  /** Writes the whole method. */
  void emit() {
    opsHere(code.method.ops());
    operands.result(code.method.result());
    code.finish();
  }

  void ops(List<Op> ops) {
    if (code.leavesOut(ops)) {
      runApart(Purpose.ORDINARY, ops);
    } else {
      opsHere(ops);
    }
  }

  private void opsHere(List<Op> ops) {
    if (ops.size() > 1 && code.leavesOut(ops)) {
      for (List<Op> run : CodeSize.cut(ops)) {
        ops(run);
      }
    } else {
      for (Op op : ops) {
        op.accept(this);
      }
    }
  }

  /** Runs operations in a method of their own, and returns if they did. */
  private void runApart(Purpose purpose, List<Op> ops) {
    Label goOn = new Label();
    code.callApart(purpose, ops, GeneratedMethod.GO_ON);
    out.visitInsn(DUP2);
    out.visitInsn(L2I);
    out.visitJumpInsn(IFLT, goOn);
    out.visitInsn(LRETURN);
    out.visitLabel(goOn);
    out.visitInsn(POP2);
  }

  @Override
  public MethodEmitter store(Op.Store op) {
    code.pushSlot(op.slot());
    operands.pushBits(op.value());
    out.visitInsn(LASTORE);
    return code;
  }

  @Override
  public MethodEmitter storeText(Op.StoreText op) {
    code.pushMachinesArguments();
    code.push(op.index());
    operands.push(op.value());
    code.callVirtual(MethodEmitter.PROGRAM + "Arguments", "storeText", "(ILjava/lang/String;)V");
    return code;
  }

  @Override
  public MethodEmitter clear(Op.Clear op) {
    if (op.to() == op.from() + 1) {
      return store(new Op.Store(op.from(), Operand.ofLong(0)));
    }
    code.pushSlot(op.from());
    code.push(op.to());
    code.pushLong(0);
    code.callStatic("java/util/Arrays", "fill", "([JIIJ)V");
    return code;
  }

  @Override
  public MethodEmitter branch(Op.If op) {
    Label end = new Label();
    if (op.then().isEmpty() || op.otherwise().isEmpty()) {
      operands.jump(op.test(), op.then().isEmpty(), end);
      if (op.rare() && code.maySetAside()) {
        // Nothing is left to do after the call, so the JIT need save no register around it.
        code.callApart(Purpose.RARE, op.then(), GeneratedMethod.GO_ON);
        out.visitInsn(LRETURN);
      } else {
        ops(op.then());
      }
    } else {
      Label otherwise = new Label();
      operands.jump(op.test(), false, otherwise);
      ops(op.then());
      out.visitJumpInsn(GOTO, end);
      out.visitLabel(otherwise);
    }
    ops(op.otherwise());
    out.visitLabel(end);
    return code;
  }

  @Override
  public MethodEmitter repeat(Op.Repeat op) {
    Label again = new Label();
    out.visitLabel(again);
    operands.jump(op.test(), true, again);
    return code;
  }

  @Override
  public MethodEmitter perform(Op.Do op) {
    op.call().accept(operands);
    if (op.call().kind() != Kind.NOTHING) {
      out.visitInsn(POP);
    }
    return code;
  }

  @Override
  public MethodEmitter leave(Op.Return op) {
    code.pushLong(op.result() ? 1 : 0);
    out.visitInsn(LRETURN);
    return code;
  }

  @Override
  public MethodEmitter signal(Op.Signal op) {
    out.visitVarInsn(ALOAD, MethodEmitter.HOST);
    code.push(op.event());
    code.push(op.subject());
    code.push(op.detail());
    code.callHost("tell", "III)V");
    return code;
  }

  @Override
  public MethodEmitter choose(Op.Switch op) {
    List<Op.Case> cases = op.cases();
    Label end = new Label();
    boolean cutAgain = code.method.purpose() == Purpose.CASES && cases.size() > CodeSize.CASES;
    if (cutAgain || (cases.size() > 1 && code.leavesOut(cases))) {
      search(op.slot(), CodeSize.cut(cases, CodeSize.CASES), end);
    } else if (!cases.isEmpty()) {
      pushKey(op.slot());
      Label[] labels = dispatch(cases, end);
      for (int i = 0; i < labels.length; i++) {
        out.visitLabel(labels[i]);
        ops(cases.get(i).body());
        out.visitJumpInsn(GOTO, end);
      }
    }
    out.visitLabel(end);
    return code;
  }

  private void pushKey(int slot) {
    code.load(slot);
    out.visitInsn(L2I);
  }

  /** Halves the runs of a large switch until one is left, and calls that. */
  private void search(int slot, List<List<Op.Case>> runs, Label end) {
    if (runs.size() == 1) {
      runApart(Purpose.CASES, List.of(new Op.Switch(slot, runs.get(0))));
      out.visitJumpInsn(GOTO, end);
      return;
    }
    int middle = runs.size() / 2;
    Label upper = new Label();
    pushKey(slot);
    code.push(runs.get(middle).get(0).key());
    out.visitJumpInsn(IF_ICMPGE, upper);
    search(slot, runs.subList(0, middle), end);
    out.visitLabel(upper);
    search(slot, runs.subList(middle, runs.size()), end);
  }

  /** Writes a switch instruction, and returns where it goes for each case. */
  private Label[] dispatch(List<Op.Case> cases, Label otherwise) {
    int[] keys = new int[cases.size()];
    Label[] labels = new Label[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = cases.get(i).key();
      labels[i] = new Label();
    }
    int range = keys[keys.length - 1] - keys[0] + 1;
    if (range > 3 * keys.length + 8) {
      out.visitLookupSwitchInsn(otherwise, keys, labels);
      return labels;
    }
    Label[] table = new Label[range];
    Arrays.fill(table, otherwise);
    for (int i = 0; i < keys.length; i++) {
      table[keys[i] - keys[0]] = labels[i];
    }
    out.visitTableSwitchInsn(keys[0], keys[0] + range - 1, otherwise, table);
    return labels;
  }
}
