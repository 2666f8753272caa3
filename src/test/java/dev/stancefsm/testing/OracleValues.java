package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** The {@link Oracle}'s expressions and actions. */
final class OracleValues {
  final OraclePauses pauses;
  final OracleClocks clocks;
  final OracleSends sends;
  long tick;

  private final Model machine;
  private final RandomGame game;

  /** The JDK's generator is SplitMix64 too, and makes a double of the top 53 bits. */
  private final SplittableRandom random;

  private final Map<String, Value> vars = new HashMap<>();
  private final Set<String> sensed = new HashSet<>();

  OracleValues(Model machine, RandomGame game, long seed) {
    this.machine = machine;
    this.game = game;
    this.pauses = new OraclePauses(machine, this);
    this.clocks = new OracleClocks(machine, this, pauses);
    this.sends = new OracleSends(machine);
    this.random = new SplittableRandom(seed);
    machine.vars().forEach(each -> vars.put(each.name(), each.initial()));
  }

  /** Takes the game's sends, and does steps 1 to 4 of a tick. Returns the sends that arrived. */
  List<OracleSends.Sent> beginTick() {
    for (String trigger : game.begin(tick + 1)) {
      sends.add(trigger, List.of(), 1);
    }
    game.cancelled().forEach(sends::cancel);
    for (RandomGame.Message message : game.messages()) {
      sends.add(
          message.trigger(),
          message.fields(),
          Math.max(1, (long) Math.ceil(inTicks(message.delay()))));
    }
    tick++;
    sensed.clear();
    sends.arrive();
    clocks.readPauses();
    List<OracleSends.Sent> arrived =
        sends.admit(
            trigger ->
                clocks.ages.keySet().stream().anyMatch(state -> pauses.holdsBack(state, trigger)));
    sends.clock += pauses.gain(machine.root());
    clocks.advance();
    return arrived;
  }

  boolean holds(Expr condition, StateDef state) {
    return of(condition, state).isTrue();
  }

  double draw() {
    return random.nextDouble();
  }

  double length(Expr seconds, StateDef state) {
    double ticks = Math.ceil(inTicks(of(seconds, state).number()));
    return Double.isNaN(ticks) ? 0 : ticks;
  }

  private double inTicks(double seconds) {
    double ticks = seconds * machine.tickRate();
    return Math.abs(ticks - Math.rint(ticks)) <= 0.001 ? Math.rint(ticks) : ticks;
  }

  private double inParts(double seconds) {
    return Math.rint(inTicks(seconds) * OraclePauses.TICK);
  }

  void run(List<Action> actions, StateDef state) {
    for (Action action : actions) {
      if (action instanceof Action.Call call) {
        game.act(call.call().function().name(), all(call.call().arguments(), state));
      } else if (action instanceof Action.Assign assign) {
        Value value = of(assign.value(), state);
        vars.compute(
            assign.target().name(),
            (name, old) ->
                assign.operator() == null
                    ? value
                    : Value.of(assign.operator().apply(old.number(), value.number())));
      } else if (action instanceof Action.Start start) {
        clocks.start(start.timer().index());
      } else if (action instanceof Action.If conditional) {
        run(holds(conditional.when(), state) ? conditional.then() : conditional.otherwise(), state);
      } else if (action instanceof Action.Send send) {
        sends.add(send.trigger().name(), all(send.fields(), state), 1);
      } else {
        for (Expr target : ((Action.Consume) action).targets()) {
          if (target instanceof Expr.TimerRef timer) {
            clocks.consume(timer.index());
          } else {
            sends.triggers.remove(ExprText.of(target));
          }
        }
      }
    }
  }

  Value ask(GameCall call, StateDef state) {
    List<Value> arguments = all(call.arguments(), state);
    for (Signature sensor : call.function().sensors()) {
      if (sensed.add(sensor.name())) {
        game.act(sensor.name(), List.of());
      }
    }
    return game.answer(call.function().name(), arguments);
  }

  private List<Value> all(List<Expr> exprs, StateDef state) {
    return exprs.stream().map(expr -> of(expr, state)).toList();
  }

  Value of(Expr expr, StateDef state) {
    if (expr instanceof Expr.Logic logic) {
      Predicate<Expr> holds = operand -> holds(operand, state);
      return Value.of(
          logic.all()
              ? logic.operands().stream().allMatch(holds)
              : logic.operands().stream().anyMatch(holds));
    } else if (expr instanceof Expr.Choice choice) {
      return of(holds(choice.test(), state) ? choice.then() : choice.otherwise(), state);
    } else if (expr instanceof Expr.Ask ask) {
      return ask(ask.call(), state);
    } else if (expr.operands().isEmpty()) {
      return leaf(expr, state);
    }
    List<Value> parts = all(expr.operands(), state);
    double first = parts.get(0).number();
    double last = parts.get(parts.size() - 1).number();
    if (expr instanceof Expr.Compare compare) {
      if (parts.get(0).type() == ValueType.TEXT) {
        return Value.of(
            parts.get(0).equals(parts.get(1)) == (compare.relation() == Relation.EQUAL));
      }
      return Value.of(
          compare.inTicks()
              ? compare.relation().holds(inParts(first), inParts(last))
              : compare.relation().holds(first, last));
    } else if (expr instanceof Expr.Arithmetic sum) {
      return Value.of(sum.operator().apply(first, last));
    } else if (expr instanceof Expr.Apply apply) {
      return Value.of(
          apply.function().apply(first, parts.get(Math.min(1, parts.size() - 1)).number(), last));
    } else if (expr instanceof Expr.Draw) {
      return Value.of(first + draw() * (last - first));
    } else if (expr instanceof Expr.Chance) {
      return Value.of(draw() < first);
    } else if (expr instanceof Expr.Not) {
      return Value.of(first == 0);
    }
    return expr instanceof Expr.Negate ? Value.of(-first) : parts.get(0);
  }

  private Value leaf(Expr expr, StateDef state) {
    if (expr instanceof Expr.VarRef variable) {
      return vars.get(variable.name());
    } else if (expr instanceof Expr.TriggerRef trigger) {
      return Value.of(sends.triggers.contains(trigger.name()));
    } else if (expr instanceof Expr.FieldRef field) {
      return sends.fields.get(field.name());
    } else if (expr instanceof Expr.Member member) {
      return clocks.of(member, state);
    } else if (expr instanceof Expr.TimerRef timer) {
      return Value.of(clocks.isRunning(timer.index()));
    } else if (expr instanceof Expr.In in) {
      return Value.of(clocks.ages.containsKey(in.state()));
    } else if (expr instanceof Expr.Tagged tagged) {
      return Value.of(
          clocks.ages.keySet().stream()
              .anyMatch(active -> active.traits().tags().contains(tagged.tag())));
    } else if (expr instanceof Expr.StateTime) {
      return clocks.seconds((double) clocks.age(state));
    }
    return expr instanceof Expr.Dt
        ? Value.of(1.0 / machine.tickRate() * pauses.scale(state))
        : Constants.of(expr);
  }
}
