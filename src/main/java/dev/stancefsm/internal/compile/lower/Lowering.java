package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The programs that can be made of a machine. Those that do one job do it in their start procedure.
 *
 * @param tunable whether the programs read params from slots, and so serve any values of them
 */
public record Lowering(Model machine, Layout layout, boolean tunable) {
  /**
   * What a state that was put back into an edited definition has, by ids.
   *
   * @param active the states that are in their lanes, with their ages
   * @param kept those of them that were active before
   * @param waits the transitions whose waits were put back
   * @param acted the bits of lone {@code after}s that were put back, by their cells' indexes
   */
  public record Gaps(BitSet active, BitSet kept, BitSet waits, BitSet acted) {}

  /**
   * Lowers starting, ticking and frames.
   *
   * @param traced whether to signal every {@link Event} and watch every condition
   */
  public Lowered play(boolean traced) {
    ProgramBuilder program = new ProgramBuilder(this, traced);
    return program.finish(
        program.ticks.start(), program.ticks.tick(), program.ticks.frame(machine.root()));
  }

  /** Lowers the exits of every active state. */
  public Lowered stop(boolean traced) {
    ProgramBuilder program = new ProgramBuilder(this, traced);
    return program.finish(program.ticks.stop(), List.of(), List.of());
  }

  /**
   * Lowers an expression, as seen from a state that need not be active. Text is left as the first
   * text argument, and any other value in the slot of the tick count.
   *
   * @param lastTick tells of the last tick whether a trigger arrived, a timer was running as it
   *     began, or something {@linkplain Expr.Happened happened}. If null, triggers are as the slots
   *     have them.
   */
  public Lowered query(Expr expr, StateDef from, @Nullable Function<Expr, Operand> lastTick) {
    ProgramBuilder program = new ProgramBuilder(this, false);
    program.lastTick = lastTick;
    Operand value =
        new ExprLowering(program, from)
            .with(ExprLowering.Mode.MAYBE_INACTIVE)
            .with(ExprLowering.Mode.UNSENSED)
            .lower(expr);
    Op answer =
        expr.type() == ValueType.TEXT
            ? new Op.StoreText(0, value)
            : new Op.Store(Layout.TICK, value);
    return program.finish(List.of(answer), List.of(), List.of());
  }

  /** Lowers what enters the states that are new, and works out the waits that were not saved. */
  public Lowered repair(Gaps gaps) {
    ProgramBuilder program = new ProgramBuilder(this, false);
    List<Op> ops = new ArrayList<>();
    program.ticks.forgetSensors(ops);
    program.steps.beginPhase(false, ops);
    program.transitions.complete(machine.root(), gaps, ops);
    program.steps.settleAllBut(gaps.kept(), ops);
    return program.finish(program.ticks.betweenTicks(ops), List.of(), List.of());
  }

  /**
   * Lowers the working out of each param that is made from others, unless the machine has its own
   * value. The tick procedure does just that. The start procedure is for a machine that has not
   * started: there, a var that still has its starting value gets its new one too.
   */
  public Lowered derive() {
    ProgramBuilder program = new ProgramBuilder(this, false);
    ExprLowering exprs = new ExprLowering(program, machine.root());
    List<ParamDef> params = new ArrayList<>(machine.params());
    params.sort(Comparator.comparingInt(ParamDef::rank));
    List<Op> derive = new ArrayList<>();
    for (ParamDef param : params) {
      Cell cell = layout.param(param.name());
      if (cell != null && Constants.usesParams(param.expr())) {
        Operand own = ProgramBuilder.hasBits(layout.ownSlot(cell), Layout.ownBit(cell));
        derive.add(
            new Op.If(
                own, List.of(), List.of(new Op.Store(cell.slot(), exprs.stored(param.expr())))));
      }
    }
    List<Op> withVars = new ArrayList<>(derive);
    for (VarDef each : machine.varsAndFields()) {
      int start = layout.startOf(each);
      int slot = layout.slotOf(each);
      if (start != Layout.NONE) {
        Operand untouched =
            new Operand.Compare(Relation.EQUAL, Operand.load(slot), Operand.load(start));
        withVars.add(new Op.If(untouched, List.of(new Op.Store(slot, exprs.stored(each.expr())))));
        Op renew = new Op.Store(start, exprs.stored(each.expr()));
        withVars.add(renew);
        derive.add(renew);
      }
    }
    return program.finish(withVars, derive, List.of());
  }
}
