package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.Query;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** What one machine's last tick did, for the conditions of scenarios and rules to ask about. */
public final class LastTick implements Probe {
  private final BitSet arrived = new BitSet();
  private final BitSet wereRunning = new BitSet();
  private final Set<String> did = new HashSet<>();
  private final Set<StateDef> entered = new HashSet<>();
  private final Set<StateDef> exited = new HashSet<>();

  /** Works out an expression for the machine that this watches. */
  public Value valueOf(Expr expr, Instance machine) {
    return Query.once(machine, expr, this::holds);
  }

  private boolean holds(Expr part) {
    if (part instanceof Expr.TriggerRef trigger) {
      return arrived.get(trigger.index());
    } else if (part instanceof Expr.TimerRef timer) {
      return wereRunning.get(timer.index());
    }
    Expr.Happened what = (Expr.Happened) part;
    return what.kind() == Expr.Happened.Kind.DID
        ? did.contains(what.subject())
        : (what.kind() == Expr.Happened.Kind.ENTERED ? entered : exited)
            .stream().anyMatch(state -> state.path().equals(what.subject()));
  }

  /** Is told by the game that stands in, since to watch calls would change the back end. */
  public void did(Signature action) {
    if (action.kind() == Signature.Kind.ACTION) {
      did.add(action.name());
    }
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    stopping(machine);
    for (int i = 0; !starting && i < machine.model().triggers().size(); i++) {
      arrived.set(i, machine.isWaiting(i));
    }
    for (int i = 0; i < machine.model().timers().size(); i++) {
      wereRunning.set(i, machine.ticksLeft(i) > 0);
    }
  }

  @Override
  public void stopping(Instance machine) {
    arrived.clear();
    wereRunning.clear();
    did.clear();
    entered.clear();
    exited.clear();
  }

  @Override
  public void postponed(Instance machine, int trigger) {
    arrived.clear(trigger);
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    entered.add(state);
  }

  @Override
  public void exited(Instance machine, StateDef state) {
    exited.add(state);
  }
}
