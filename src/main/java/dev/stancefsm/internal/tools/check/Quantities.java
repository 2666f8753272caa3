package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The quantities of one machine. Each has a key, and is made when that is first asked for, so two
 * conditions that read the same thing at the same {@link TickPoint} speak of the same quantity.
 */
final class Quantities {
  /** An age that no game reaches, and that a double still holds exactly. */
  static final long OLDEST = 1L << 53;

  private static final int MAX_FINALS = 16;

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
  private final boolean early;

  private final Map<String, Quantity> byKey = new HashMap<>();
  private final Map<String, Long> textNumbers = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final Map<String, List<StateDef>> byTag = new HashMap<>();

  /** The vars that can hold a fraction. An example gives the others whole numbers only. */
  private final BitSet fractional = new BitSet();

  /** By state id: whether a {@code time_scale} applies to it. */
  private final BitSet scaled = new BitSet();

  /** The final children of each state that has any. */
  private final Map<StateDef, List<StateDef>> finals = new HashMap<>();

  private int versions;

  Quantities(Model machine, Params params) {
    this(machine, params, false);
  }

  /** Unless {@code early}, these are for stepping. Before it, a state may be in its first tick. */
  Quantities(Model machine, Params params, boolean early) {
    this.early = early;
    this.machine = machine;
    this.params = params;
    this.hasSensors = machine.gameNames().stream().anyMatch(name -> !name.sensors().isEmpty());

    for (VarDef each : machine.vars()) {
      fractional.set(each.index(), each.initial().number() % 1 != 0);
    }
    for (StateDef state : machine.states()) {

      if (state.behaviour().timeScale() != null) {
        scaled.set(state.id(), state.lastId() + 1);
      }
      if (state.traits().isFinal() && !state.isRoot()) {
        finals.computeIfAbsent(state.parent(), unused -> new ArrayList<>()).add(state);
      }
      for (String tag : state.traits().tags()) {
        byTag.computeIfAbsent(tag, unused -> new ArrayList<>()).add(state);
      }
    }
    for (Action.Assign assign : Walk.actions(machine, Action.Assign.class)) {
      Value value = Constants.of(assign.value());
      if (value == null || value.number() % 1 != 0) {
        fractional.set(assign.target().index());
      }
    }
  }

  /** Returns a number that it has not given before, and greater than those. */
  int version() {
    return ++versions;
  }

  /** Returns the timer that a signal is, if it has a {@code start}; or else null. */
  @Nullable TimerDef selfStarting(Expr signal) {
    TimerDef timer =
        signal instanceof Expr.TimerRef named ? machine.timers().get(named.index()) : null;
    return timer == null || timer.start() == null ? null : timer;
  }

  List<StateDef> tagged(String tag) {
    return byTag.getOrDefault(tag, List.of());
  }

  /** Numbers a text. The numbers are odd, which leaves room for texts that no condition names. */
  private long text(String text) {
    return textNumbers.computeIfAbsent(
        text,
        added -> {
          texts.add(added);
          return 2L * texts.size() - 1;
        });
  }

  /** Returns a term of which nothing is known but that it equals any other with its key. */
  Term term(String key, Expr expr, Set<String> free) {
    return Term.of(
        key,
        free,
        expr.words().isEmpty()
            ? (low, high) -> of(key, expr, free).between(low, high)
            : listed(key, expr, free));
  }

  /** One of some listed words is coded as its place in the list, so it can be no other text. */
  private Term.Ranges listed(String key, Expr expr, Set<String> inputs) {
    Quantity.Wording wording =
        inputs.isEmpty()
            ? Quantity.UNSURE
            : (low, high) -> ExprText.of(expr) + " = " + Value.of(expr.words().get((int) low));
    Quantity place =
        byKey.computeIfAbsent(
            key,
            unused ->
                new Quantity(Quantity.Kind.TEXT, 0, expr.words().size() - 1, inputs, wording));
    // Text is only ever compared for equality, so the range is one text.
    return (low, high) -> {
      int index = expr.words().indexOf(texts.get((int) (low / 2)));
      return index < 0 ? Constraint.of(false) : place.between(index, index);
    };
  }

  /** Says when a number or a text lies in a range, even if it is a constant. */
  Constraint between(Term term, long low, long high) {
    Value value = term.constant();
    if (value == null || isSwitch(term)) {
      return term.ranges().between(low, high);
    }
    long place =
        value.type() == ValueType.TEXT ? text(value.text()) : NumberLine.place(value.number());
    return Constraint.of(low <= place && place <= high);
  }

  /** Returns whether a constant is made from a param that a game may set otherwise. */
  boolean isSwitch(Term constant) {
    return constant.tuned() && params != Params.FIXED;
  }

  /** Says when a test of params alone holds: either way, but alike wherever it is written. */
  Constraint switchFor(Expr test) {
    return of("#switch " + ExprText.of(test), test, Set.of()).isTrue();
  }

  /** Returns the quantity for an expression's value. With no inputs, no example may rest on it. */
  Quantity of(String key, Expr expr, Set<String> inputs) {
    Quantity known = byKey.get(key);
    if (known == null) {
      Quantity.Wording wording = inputs.isEmpty() ? Quantity.UNSURE : (a, b) -> word(expr, a, b);
      known =
          switch (expr.type()) {
            case BOOLEAN -> new Quantity(Quantity.Kind.FLAG, 0, 1, inputs, wording);
            case NUMBER ->
                new Quantity(
                    Quantity.Kind.NUMBER, -NumberLine.END, NumberLine.NAN, inputs, wording);
            case TEXT -> new Quantity(Quantity.Kind.TEXT, 0, Integer.MAX_VALUE, inputs, wording);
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
    double number = NumberLine.plainest(low, high);
    boolean counts = expr instanceof Expr.VarRef each && !fractional.get(each.index());
    return counts && number % 1 != 0 ? null : name + " = " + Words.number(number);
  }

  /** Says when a comparison of two numbers, or of two texts, holds. */
  Constraint compare(Expr.Compare compare, Term left, Term right) {
    Relation relation = compare.relation();
    Value a = left.constant();
    Value b = right.constant();
    if (a != null && b != null) {
      boolean holds =
          a.text().equals(b.text())
              ? relation.holds(a.number(), b.number())
              : relation == Relation.UNEQUAL;
      return isSwitch(left) || isSwitch(right) ? switchFor(compare) : Constraint.of(holds);
    } else if (a != null || (b == null && left.key().compareTo(right.key()) > 0)) {
      // A constant goes on the right, and 'x < y' must come to the same quantity as 'y > x'.
      return compare(
          new Expr.Compare(
              mirror(relation), /* left= */ compare.right(), /* right= */ compare.left()),
          right,
          left);
    } else if (b == null) {
      return relate(order(compare, left, right)::between, relation, 0, 1);
    } else if (b.type() == ValueType.TEXT) {
      return relate(left.ranges(), relation, text(b.text()), Integer.MAX_VALUE);
    }
    return Double.isNaN(b.number())
        ? Constraint.of(relation == Relation.UNEQUAL)
        : relate(left.ranges(), relation, NumberLine.place(b.number()), NumberLine.END);
  }

  /** Compares a value with a place on a line that runs from {@code -end} to {@code end}. */
  private static Constraint relate(Term.Ranges value, Relation relation, long place, long end) {
    return switch (relation) {
      case EQUAL -> value.between(place, place);
      case UNEQUAL -> value.between(place, place).not();
      case LESS -> value.between(-end, place - 1);
      case AT_MOST -> value.between(-end, place);
      case GREATER -> value.between(place + 1, end);
      case AT_LEAST -> value.between(place, end);
    };
  }

  private static Relation mirror(Relation relation) {
    return switch (relation) {
      case EQUAL, UNEQUAL -> relation;
      case LESS -> Relation.GREATER;
      case AT_MOST -> Relation.AT_LEAST;
      case GREATER -> Relation.LESS;
      case AT_LEAST -> Relation.AT_MOST;
    };
  }

  /** Returns how the two sides of a comparison stand to each other, when neither is constant. */
  private Quantity order(Expr.Compare sides, Term left, Term right) {
    Set<String> inputs = left.freeWith(right);
    boolean text = sides.left().type() == ValueType.TEXT;
    Quantity.Wording wording =
        (low, high) -> {
          String symbol = low == 0 ? " == " : text ? " != " : low < 0 ? " < " : " > ";
          return inputs.isEmpty()
              ? null
              : ExprText.of(sides.left()) + symbol + ExprText.of(sides.right());
        };
    return byKey.computeIfAbsent(
        Term.key("#order", List.of(left, right)),
        unused -> new Quantity(Quantity.Kind.ORDER, -1, 2, inputs, wording));
  }

  boolean isScaled(StateDef state) {
    return scaled.get(state.id());
  }

  /** Codes an age: as it is or, if a scale can make it a fraction, as a place on the line. */
  long agePlace(StateDef state, long ticks) {
    return isScaled(state) ? NumberLine.place((double) ticks) : ticks;
  }

  /** Says when a state's age lies in a closed range of ticks. */
  Constraint aged(StateDef state, long from, long to) {
    return age(state).between(agePlace(state, from), agePlace(state, to));
  }

  /**
   * Returns a state's age when its transitions are tried. In stepping, only an instant or a scaled
   * one's can be 0.
   */
  Quantity age(StateDef state) {
    String key = "#age " + state.id();
    Quantity age = byKey.get(key);
    if (age == null) {
      Quantity.Wording wording =
          (low, high) -> {
            double ticks = isScaled(state) ? NumberLine.plainest(low, high) : (double) low;
            return state.label()
                + " is "
                + Words.number(ticks)
                + (ticks == 1 ? " tick old" : " ticks old");
          };
      long least = early || state.traits().instant() || isScaled(state) ? 0 : 1;
      age = new Quantity(Quantity.Kind.AGE, least, agePlace(state, OLDEST), Set.of(), wording);
      // A scale of its own can make it older than its parent.
      age.outer =
          state.isRoot() || state.behaviour().timeScale() != null ? null : age(state.parent());
      byKey.put(key, age);
    }
    return age;
  }

  /** Says when an active final state keeps a transition from leading to one of its targets. */
  private Constraint barred(TransitionDef transition, StateDef target, StateDef seenFrom) {
    List<Constraint> ends = new ArrayList<>();
    for (StateDef part = target; transition.source().encloses(part); part = part.parent()) {
      for (StateDef end : finals.getOrDefault(part.parent(), List.of())) {
        if (ends.size() == MAX_FINALS) {
          return Constraint.unsure();
        } else if (end != target) {
          ends.add(active(end, seenFrom));
        }
      }
    }
    return Constraint.join(false, ends);
  }

  /** Says when a final state may keep a transition from being tried, or from leading anywhere. */
  Constraint barred(TransitionDef transition, StateDef seenFrom) {
    if (transition.via() == null) {
      return transition.targets().isEmpty()
          ? Constraint.of(false)
          : barred(transition, transition.targets().get(0), seenFrom);
    }
    return transition.targets().stream()
            .allMatch(to -> !to.traits().isFinal() && barred(transition, to, seenFrom).is(false))
        ? Constraint.of(false)
        : Constraint.unsure();
  }

  /**
   * Returns which child of a state is active.
   *
   * @param stepped whether the state has had its turn in this tick, and so may have changed child
   */
  Quantity choice(StateDef parent, boolean stepped) {
    return byKey.computeIfAbsent(
        (stepped ? "#stepped " : "#choice ") + parent.id(),
        unused ->
            new Quantity(
                Quantity.Kind.CHOICE,
                0,
                parent.children().size() - 1,
                Set.of(),
                (low, high) -> parent.children().get((int) low).label() + " is active"));
  }

  /** Returns a state's index among its siblings. */
  static int place(StateDef state) {
    return Collections.binarySearch(
        state.parent().children(), state, Comparator.comparingInt(StateDef::id));
  }

  /** Says when a state is active, as seen while another one is. */
  Constraint active(StateDef state, StateDef seenFrom) {
    List<Constraint> path = new ArrayList<>();
    for (StateDef part = state; !part.holds(seenFrom); part = part.parent()) {
      StateDef parent = part.parent();
      if (parent.isExclusive() && parent.encloses(seenFrom)) {
        return Constraint.of(false);
      } else if (parent.isExclusive()) {
        path.add(choice(parent, parent.lastId() < seenFrom.id()).between(place(part), place(part)));
      }
    }
    return Constraint.join(true, path);
  }
}
