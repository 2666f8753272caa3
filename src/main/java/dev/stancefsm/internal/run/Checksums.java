package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hashes that are the same on every JVM, and do not depend on how slots are laid out. */
public final class Checksums {
  private Checksums() {}

  /** Hashes the cells of a machine that is between ticks. Allocates nothing. */
  public static long ofState(MachineCore machine) {
    machine.requireUnbroken("be summed");
    Layout layout = machine.layout();
    long[] slots = machine.slots;
    long sum = SplitMix.fold(machine.status != MachineCore.CREATED ? slots[Layout.TICK] : -1, 0);
    sum = SplitMix.fold(SplitMix.fold(sum, slots[Layout.RANDOM]), slots[Layout.SEED]);
    for (int i = 0; i < layout.cells().size(); i++) {
      sum = fold(sum, layout.cells().get(i), slots);
    }
    for (int i = 0; i < layout.params().size(); i++) {
      Cell param = layout.params().get(i);
      sum = MachineParams.isOwn(machine, param) ? fold(SplitMix.fold(sum, i), param, slots) : sum;
    }
    sum = foldSends(sum, machine);
    return switch (machine.phase()) {
      case CREATED -> sum;
      case STARTED -> foldActive(sum, machine.wiring.model().root(), layout, slots);
      case STOPPED -> SplitMix.fold(sum, -1);
    };
  }

  private static long fold(long sum, Cell cell, long[] slots) {
    long value = cell.read(slots);
    if (cell.type() == Cell.Type.BIT) {
      return value == 0 ? sum : SplitMix.fold(sum, cell.index() + 1L);
    }
    return SplitMix.fold(sum, value);
  }

  private static long foldSends(long before, MachineCore machine) {
    long[] sends = Sends.waiting(machine);
    long sum = before;
    for (int send = 0; send < SendQueue.count(sends); send++) {
      int trigger = SendQueue.trigger(sends, send);
      long delay = SendQueue.delay(sends, send, machine.layout().sendClock(), machine.slots);
      sum = SplitMix.fold(SplitMix.fold(sum, trigger), delay);
      for (int i = 0; i < machine.wiring.executable.fieldCount(trigger); i++) {
        double field = Double.longBitsToDouble(SendQueue.field(sends, send, i));
        sum = SplitMix.fold(sum, Double.doubleToLongBits(field));
      }
    }
    return sum;
  }

  private static long foldActive(long before, StateDef state, Layout layout, long[] slots) {
    List<Cell> cells = layout.states().cells(state);
    long sum = fold(SplitMix.fold(before, state.id()), cells.get(0), slots);
    // Recordings hold sums that count the constant waits too, in among those that have a cell.
    for (int i = 0; i < state.transitions().size(); i++) {
      TransitionDef transition = state.transitions().get(i);
      sum =
          transition.after() == null
              ? sum
              : SplitMix.fold(sum, layout.states().waitLength(slots, transition));
    }
    for (int i = 1; i < cells.size(); i++) {
      sum = cells.get(i).kind() == Cell.Kind.WAIT ? sum : fold(sum, cells.get(i), slots);
    }
    for (int i = 0; state.isLayered() && i < state.children().size(); i++) {
      sum = foldActive(sum, state.children().get(i), layout, slots);
    }
    StateDef child = layout.states().activeChild(slots, state);
    return child == null ? sum : foldActive(sum, child, layout, slots);
  }

  /**
   * Hashes a definition, leaving out comments, descriptions and the layout of its file.
   *
   * @param signedZero whether 0 and -0 differ; in snapshots of format 1 they do not
   */
  public static long ofDefinition(Model machine, boolean signedZero) {
    long sum = SplitMix.fold(machine.tickRate(), machine.name());
    for (ParamDef param : machine.params()) {
      sum = SplitMix.fold(sum, "param " + param.name() + " " + spell(param.value(), signedZero));
    }
    for (VarDef variable : machine.varsAndFields()) {
      sum =
          SplitMix.fold(
              sum,
              "var "
                  + variable.name()
                  + " "
                  + spell(variable.initial(), signedZero)
                  + (variable.words().isEmpty() ? "" : variable.words()));
    }
    return foldBehaviour(sum, machine);
  }

  private static String spell(Value value, boolean signedZero) {
    return signedZero ? value.expression() : value.toString();
  }

  /** Hashes all that decides a definition's code, once that reads its params from slots. */
  static long ofCode(Model machine) {
    long sum = 0;
    for (ParamDef param : machine.params()) {
      sum =
          SplitMix.fold(
              sum, param.value().type().id() + (param.chosen() ? ExprText.of(param.expr()) : ""));
    }
    return foldBehaviour(sum, machine);
  }

  private static long foldBehaviour(long before, Model machine) {
    long sum = before;
    for (TriggerDef trigger : machine.triggers()) {
      sum = SplitMix.fold(sum, "trigger " + trigger.name());
    }
    for (TimerDef timer : machine.timers()) {
      String start = timer.start() == null ? "" : ExprText.of(timer.start());
      sum =
          SplitMix.fold(
              sum, "timer " + timer.name() + " " + start + " lasts " + ExprText.of(timer.lasts()));
    }
    for (TimerDef timer : machine.timers()) {
      for (Expr step : timer.steps()) {
        sum =
            SplitMix.fold(
                sum,
                timer.name()
                    + " step "
                    + ExprText.of(step)
                    + " within "
                    + ExprText.of(Objects.requireNonNull(timer.within())));
      }
      sum = foldPaused(sum, timer.name(), timer.paused());
    }
    for (ConditionDef condition : machine.conditions()) {
      sum =
          SplitMix.fold(sum, "condition " + condition.name() + " " + ExprText.of(condition.body()));
    }
    for (StateDef state : machine.states()) {
      sum = foldState(sum, state);
    }
    return sum;
  }

  private static long foldState(long before, StateDef state) {
    StateDef.Traits traits = state.traits();
    StateDef.Behaviour does = state.behaviour();
    long sum = SplitMix.fold(SplitMix.fold(before, state.name()), state.lastId());
    sum = SplitMix.fold(sum, state.isExclusive() ? state.initial().id() : 0);
    sum =
        SplitMix.fold(
            sum,
            traits.history().name()
                + traits.instant()
                + traits.isFinal()
                + traits.tickOnEnter()
                + traits.tags());
    sum = foldPaused(sum, "", does.paused());
    sum =
        does.timeScale() == null
            ? sum
            : SplitMix.fold(sum, "scale " + ExprText.of(does.timeScale()));
    for (List<Action> actions : List.of(does.enter(), does.exit(), does.tick(), does.frame())) {
      sum = foldActions(sum, actions);
    }
    for (TransitionDef transition : state.transitions()) {
      String via = transition.via() == null ? "" : ExprText.of(transition.via());
      sum =
          SplitMix.fold(
              sum, transition.written() + via + transition.reenter() + ExprText.guard(transition));
      sum = foldActions(sum, transition.actions());
    }
    return sum;
  }

  private static long foldPaused(long sum, String owner, @Nullable Expr paused) {
    return paused == null ? sum : SplitMix.fold(sum, owner + " paused " + ExprText.of(paused));
  }

  private static long foldActions(long before, List<Action> actions) {
    long sum = SplitMix.fold(before, actions.size());
    for (Action action : actions) {
      sum = SplitMix.fold(sum, ExprText.of(action));
    }
    return sum;
  }
}
