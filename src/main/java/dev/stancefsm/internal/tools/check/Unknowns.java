package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The unknowns of one machine, made on demand so that equal readings share one. */
final class Unknowns {
  /** An age that no game reaches, and that a double still holds exactly. */
  static final long OLDEST = 1L << 53;

  /** How far to trust the values of params, which a game may override when it loads a file. */
  enum Params {
    /** They are as the file says. */
    FIXED,
    /** Likewise, except that a test of params alone is a switch, which may stand either way. */
    SWITCHES,
    /** They may be anything. */
    OPEN
  }

  final Model machine;
  final Params params;
  final boolean hasSensors;

  private final Map<String, Unknown> byKey = new HashMap<>();
  private final Map<String, Long> textNumbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final Map<String, List<StateDef>> byTag = new HashMap<>();
  private final BitSet fractional = new BitSet();

  /** By state id: its index among its siblings. */
  private final int[] places;

  private int versions;

  Unknowns(Model machine, Params params) {
    this.machine = machine;
    this.params = params;
    this.hasSensors = machine.gameNames().stream().anyMatch(name -> !name.sensors().isEmpty());
    this.places = new int[machine.states().size()];
    for (VarDef each : machine.vars()) {
      fractional.set(each.index(), each.initial().number() % 1 != 0);
    }
    for (StateDef state : machine.states()) {
      for (int i = 0; i < state.children().size(); i++) {
        places[state.children().get(i).id()] = i;
      }
      for (String tag : state.traits().tags()) {
        byTag.computeIfAbsent(tag, unused -> new ArrayList<>()).add(state);
      }
      for (Action action : Walk.actions(state)) {
        if (action instanceof Action.Assign assign && !isWhole(assign.value())) {
          fractional.set(assign.target().index());
        }
      }
    }
  }

  private static boolean isWhole(Expr expr) {
    Value value = Constants.of(expr);
    return value != null && value.number() % 1 == 0;
  }

  /** Returns a number that it has not given before, and greater than those. */
  int version() {
    return ++versions;
  }

  List<StateDef> tagged(String tag) {
    return byTag.getOrDefault(tag, List.of());
  }

  /** Numbers a text. The numbers are odd, which leaves room for texts that no condition names. */
  long text(String text) {
    return textNumbers.computeIfAbsent(
        text,
        added -> {
          texts.add(added);
          return 2L * texts.size() - 1;
        });
  }

  /** Returns what a key stands for, whose wording is {@link Unknown#UNSURE} if it has no inputs. */
  Unknown of(String key, Expr expr, Set<String> inputs) {
    Unknown known = byKey.get(key);
    if (known == null) {
      Unknown.Wording wording = inputs.isEmpty() ? Unknown.UNSURE : (a, b) -> word(expr, a, b);
      known =
          switch (expr.type()) {
            case BOOLEAN -> new Unknown(Unknown.Kind.FLAG, 0, 1, inputs, wording);
            case NUMBER -> new Unknown(Unknown.Kind.NUMBER, -Line.END, Line.NAN, inputs, wording);
            case TEXT -> new Unknown(Unknown.Kind.TEXT, 0, Integer.MAX_VALUE, inputs, wording);
          };
      byKey.put(key, known);
    }
    return known;
  }

  private @Nullable String word(Expr expr, long low, long high) {
    String name = ExprText.of(expr);
    if (expr instanceof Expr.TriggerRef) {
      return low == 1 ? name + " is sent" : "";
    } else if (expr instanceof Expr.TimerRef) {
      return name + (low == 1 ? " is running" : " is not running");
    } else if (expr.type() == ValueType.BOOLEAN) {
      return name + " = " + (low == 1);
    } else if (expr.type() == ValueType.TEXT) {
      boolean named = low == high && low % 2 == 1;
      return name + " = " + (named ? Value.of(texts.get((int) (low / 2))) : "any other text");
    }
    double number = Line.plainest(low, high);
    boolean counts = expr instanceof Expr.VarRef each && !fractional.get(each.index());
    return counts && number % 1 != 0 ? null : name + " = " + Words.number(number);
  }

  /** Returns how one term stands to another. */
  Unknown order(String key, Expr left, Expr right, Set<String> inputs) {
    Unknown.Wording wording =
        (low, high) -> {
          String symbol =
              low == 0 ? " == " : left.type() == ValueType.TEXT ? " != " : low < 0 ? " < " : " > ";
          return inputs.isEmpty() ? null : ExprText.of(left) + symbol + ExprText.of(right);
        };
    return byKey.computeIfAbsent(
        key, unused -> new Unknown(Unknown.Kind.ORDER, -1, 2, inputs, wording));
  }

  /** Returns a state's age when its transitions are tried: only an instant one's can be 0. */
  Unknown age(StateDef state) {
    String key = "#age " + state.id();
    Unknown age = byKey.get(key);
    if (age == null) {
      age =
          new Unknown(
              Unknown.Kind.AGE,
              state.traits().instant() ? 0 : 1,
              OLDEST,
              Set.of(),
              (low, high) -> state.label() + " is " + Words.count(low, "tick") + " old");
      age.outer = state.isRoot() ? null : age(state.parent());
      byKey.put(key, age);
    }
    return age;
  }

  /**
   * Returns which child of a state is active.
   *
   * @param stepped whether the state has had its turn in this tick, and so may have changed child
   */
  Unknown choice(StateDef parent, boolean stepped) {
    return byKey.computeIfAbsent(
        (stepped ? "#stepped " : "#choice ") + parent.id(),
        unused ->
            new Unknown(
                Unknown.Kind.CHOICE,
                0,
                parent.children().size() - 1,
                Set.of(),
                (low, high) -> parent.children().get((int) low).label() + " is active"));
  }

  int place(StateDef state) {
    return places[state.id()];
  }

  /** Says when a state is active, as seen while another one is. */
  Claim active(StateDef state, StateDef seenFrom) {
    List<Claim> path = new ArrayList<>();
    for (StateDef part = state; !Family.holds(part, seenFrom); part = part.parent()) {
      StateDef parent = part.parent();
      if (parent.isExclusive() && parent.encloses(seenFrom)) {
        return Claim.of(false);
      } else if (parent.isExclusive()) {
        path.add(choice(parent, parent.lastId() < seenFrom.id()).between(place(part), place(part)));
      }
    }
    return Claim.join(true, path);
  }
}
