package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lowers calls into the game: their arguments, their sensors and the table of their sites. */
final class CallLowering {
  private final Layout layout;
  private final int firstTemporary;
  private final IdentityHashMap<Signature, Integer> callbacks = new IdentityHashMap<>();
  private final IdentityHashMap<Signature, Integer> sensorBits = new IdentityHashMap<>();
  private final List<Site> sites = new ArrayList<>();
  private int temporaries;
  private int texts;
  private boolean fillsArguments;

  CallLowering(Model machine, Layout layout, int firstTemporary) {
    this.layout = layout;
    this.firstTemporary = firstTemporary;
    for (Signature name : machine.gameNames()) {
      callbacks.put(name, callbacks.size());
      if (name.kind() == Signature.Kind.SENSOR) {
        sensorBits.put(name, sensorBits.size());
      }
    }
  }

  Program program(List<Program.Procedure> procedures) {
    return new Program(
        procedures, List.copyOf(sites), firstTemporary + temporaries, texts, fillsArguments);
  }

  /** Returns a slot that keeps its value only until the next call or move. */
  int temporary(int index) {
    temporaries = Math.max(temporaries, index + 1);
    return firstTemporary + index;
  }

  Operand call(Kind kind, GameCall call, ExprLowering exprs) {
    return call(kind, call, exprs, List.of(), Map.of());
  }

  /**
   * A switcher may answer with a target as it is written, with its path, its name or a former one.
   */
  Operand pick(GameCall via, TransitionDef transition, ExprLowering exprs) {
    Map<String, Integer> picks = new HashMap<>();
    Map<String, StateDef> byName = new HashMap<>();
    List<StateDef> targets = transition.targets();
    Set<String> shared = new HashSet<>();
    for (int i = 0; i < targets.size(); i++) {
      StateDef target = targets.get(i);
      StateDef namesake = byName.put(target.name(), target);
      if (namesake != null && namesake != target) {
        shared.add(target.name());
      }
      picks.put(target.name(), i);
    }
    picks.keySet().removeAll(shared);
    for (int i = 0; i < targets.size(); i++) {
      for (String old : targets.get(i).traits().formerly()) {
        if (!byName.containsKey(old)) {
          picks.putIfAbsent(old, i);
        }
      }
    }
    for (int i = 0; i < targets.size(); i++) {
      picks.put(targets.get(i).path(), i);
    }
    for (int i = 0; i < targets.size(); i++) {
      picks.put(transition.written().get(i), i);
    }
    return call(Kind.LONG, via, exprs, transition.written(), picks);
  }

  private Operand call(
      Kind kind,
      GameCall call,
      ExprLowering exprs,
      List<String> choices,
      Map<String, Integer> picks) {
    Signature function = call.function();
    List<Op> before = new ArrayList<>();
    List<Value> constants = new ArrayList<>();
    int count = call.arguments().size();
    for (int i = 0; i < count; i++) {
      Expr argument = call.arguments().get(i);
      Operand value = exprs.argument(i).stored(argument);
      boolean text = argument.type() == ValueType.TEXT;
      int place = exprs.depth() + i;
      before.add(
          text ? new Op.StoreText(place, value) : new Op.Store(firstTemporary + place, value));
      if (value instanceof Operand.Constant known) {
        constants.add(text ? Value.of(known.text()) : Value.ofBits(argument.type(), known.bits()));
      }
    }
    boolean constant = constants.size() == count;
    if (constant) {
      before.clear();
    } else {
      fillsArguments = true;
      temporaries = Math.max(temporaries, exprs.depth() + count);
      texts =
          Math.max(
              texts, function.parameters().contains(ValueType.TEXT) ? exprs.depth() + count : 0);
    }
    int state = exprs.is(ExprLowering.Mode.SHARED) ? -1 : exprs.state().id();
    if (!exprs.is(ExprLowering.Mode.UNSENSED)) {
      for (Signature sensor : function.sensors()) {
        before.add(sense(sensor, call.position(), state));
      }
    }
    sites.add(
        new Site(
            index(callbacks, function),
            function.parameters(),
            constant ? List.copyOf(constants) : null,
            constant ? 0 : firstTemporary + exprs.depth(),
            constant ? 0 : exprs.depth(),
            choices,
            picks,
            call.position(),
            state));
    return new Operand.CallGame(kind, sites.size() - 1, List.copyOf(before));
  }

  /** Runs a sensor unless it has run in this tick. */
  private Op sense(Signature sensor, Position position, int state) {
    int bit = index(sensorBits, sensor);
    int slot = layout.firstSensors + bit / Long.SIZE;
    long mask = 1L << (bit % Long.SIZE);
    sites.add(
        new Site(
            index(callbacks, sensor),
            List.of(),
            List.of(),
            0,
            0,
            List.of(),
            Map.of(),
            position,
            state));
    Op run = new Op.Do(new Operand.CallGame(Kind.NOTHING, sites.size() - 1, List.of()));
    return new Op.If(
        ProgramBuilder.hasBits(slot, mask),
        List.of(),
        List.of(ProgramBuilder.update(slot, Primitive.OR, mask), run));
  }

  private static int index(IdentityHashMap<Signature, Integer> indexes, Signature name) {
    return Objects.requireNonNull(indexes.get(name));
  }
}
