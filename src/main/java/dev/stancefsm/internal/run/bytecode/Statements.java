package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.stancefsm.internal.compile.program.Call;
import dev.stancefsm.internal.compile.program.Op;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes operations. */
final class Statements {
  private final Code code;
  private final MethodVisitor out;
  private final Expressions expressions;

  Statements(Code code) {
    this.code = code;
    this.out = code.out;
    this.expressions = new Expressions(code, this);
  }

  /** Writes the whole method. */
  void write() {
    Object body = code.piece.body();
    if (body instanceof List<?> ops) {
      opsHere(ops);
      code.pushLong(code.piece.atEnd());
    } else if (body instanceof Piece.Seldom seldom) {
      opsHere(seldom.ops());
      code.pushLong(code.piece.atEnd());
    } else if (body instanceof Piece.Cases cases) {
      out.visitVarInsn(ILOAD, Code.KEY);
      choose(cases.cases(), cases.cases().size() > Sizes.CASES);
      code.pushLong(code.piece.atEnd());
    } else {
      expressions.result(body);
    }
    code.finish();
  }

  void callGame(Call call, Code.Answer answer) {
    ops(call.before());
    code.callGame(call.site(), answer);
  }

  private void ops(List<?> ops) {
    if (code.leavesOut(ops)) {
      runApart(ops);
    } else {
      opsHere(ops);
    }
  }

  private void opsHere(List<?> ops) {
    if (ops.size() > 1 && code.leavesOut(ops)) {
      for (List<?> run : Sizes.cut(ops)) {
        ops(run);
      }
    } else {
      for (Object op : ops) {
        op((Op) op);
      }
    }
  }

  /** Runs operations in a method of their own, and returns if they did. */
  private void runApart(Object ops) {
    Label goOn = new Label();
    code.callApart(ops);
    out.visitInsn(DUP2);
    out.visitInsn(L2I);
    out.visitJumpInsn(IFLT, goOn);
    out.visitInsn(LRETURN);
    out.visitLabel(goOn);
    out.visitInsn(POP2);
  }

  private void op(Op op) {
    if (op instanceof Op.Store store) {
      code.pushSlot(store.slot());
      expressions.whole(store.value());
      out.visitInsn(LASTORE);
    } else if (op instanceof Op.If branch) {
      branch(branch);
    } else if (op instanceof Op.Run run) {
      code.callProcedure(run.procedure());
      out.visitInsn(POP2);
    } else if (op instanceof Op.Return result) {
      code.pushLong(result.result() ? 1 : 0);
      out.visitInsn(LRETURN);
    } else if (op instanceof Op.Do action) {
      callGame(action.call(), Code.Answer.NOTHING);
    } else if (op instanceof Op.Signal signal) {
      signal(signal);
    } else if (op instanceof Op.Switch choice) {
      expressions.whole(choice.key());
      out.visitInsn(L2I);
      choose(choice.cases(), false);
    } else if (op instanceof Op.Clear clear) {
      clear(clear);
    } else if (op instanceof Op.Repeat repeat) {
      Label again = new Label();
      out.visitLabel(again);
      expressions.jump(repeat.test(), true, again);
    } else {
      Op.StoreText store = (Op.StoreText) op;
      code.pushMachinesArguments();
      code.push(store.index());
      expressions.text(store.value());
      code.callVirtual(Code.PROGRAM + "Arguments", "storeText", "(ILjava/lang/String;)V");
    }
  }

  private void branch(Op.If branch) {
    Label end = new Label();
    if (branch.then().isEmpty() || branch.otherwise().isEmpty()) {
      expressions.jump(branch.test(), branch.then().isEmpty(), end);
      if (branch.seldom() && code.maySetAside()) {
        // Nothing is left to do after the call, so the JIT need save no register around it.
        code.callApart(new Piece.Seldom(branch.then()));
        out.visitInsn(LRETURN);
      } else {
        ops(branch.then());
      }
    } else {
      Label otherwise = new Label();
      expressions.jump(branch.test(), false, otherwise);
      ops(branch.then());
      out.visitJumpInsn(GOTO, end);
      out.visitLabel(otherwise);
    }
    ops(branch.otherwise());
    out.visitLabel(end);
  }

  private void signal(Op.Signal signal) {
    out.visitVarInsn(ALOAD, Code.HOST);
    code.push(signal.event());
    code.push(signal.subject());
    code.push(signal.detail());
    code.callVirtual(Code.PROGRAM + "Host", "tell", "(III)V");
  }

  private void clear(Op.Clear clear) {
    code.pushSlot(clear.from());
    if (clear.to() == clear.from() + 1) {
      code.pushLong(0);
      out.visitInsn(LASTORE);
    } else {
      code.push(clear.to());
      code.pushLong(0);
      code.callStatic("java/util/Arrays", "fill", "([JIIJ)V");
    }
  }

  /** Runs the case for the key on the stack. */
  private void choose(List<Op.Case> cases, boolean cutUp) {
    Label end = new Label();
    if (cases.isEmpty()) {
      out.visitInsn(POP);
    } else if (cutUp || (cases.size() > 1 && code.leavesOut(cases))) {
      out.visitVarInsn(ISTORE, Code.KEY);
      search(Sizes.cut(cases, Sizes.CASES), end);
    } else {
      Label[] labels = dispatch(cases, end);
      for (int i = 0; i < labels.length; i++) {
        out.visitLabel(labels[i]);
        ops(cases.get(i).body());
        out.visitJumpInsn(GOTO, end);
      }
    }
    out.visitLabel(end);
  }

  /** Halves the runs of a large switch until one is left, and calls that. */
  private void search(List<List<Op.Case>> runs, Label end) {
    if (runs.size() == 1) {
      runApart(new Piece.Cases(runs.get(0)));
      out.visitJumpInsn(GOTO, end);
      return;
    }
    int middle = runs.size() / 2;
    Label upper = new Label();
    out.visitVarInsn(ILOAD, Code.KEY);
    code.push(runs.get(middle).get(0).key());
    out.visitJumpInsn(IF_ICMPGE, upper);
    search(runs.subList(0, middle), end);
    out.visitLabel(upper);
    search(runs.subList(middle, runs.size()), end);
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
