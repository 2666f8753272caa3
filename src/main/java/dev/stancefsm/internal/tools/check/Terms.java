package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The part of a {@link Reading} that deals with numbers and text. */
final class Terms {
  private static final double ANY = Double.NEGATIVE_INFINITY;

  private final Reading reading;

  Terms(Reading reading) {
    this.reading = reading;
  }

  Term of(Expr expr) {
    Unknowns unknowns = reading.unknowns;
    if (reading.skips(expr)) {
      return opaque("#" + unknowns.version(), expr, Set.of());
    } else if (expr instanceof Expr.Literal literal) {
      return Term.of(literal.value(), false);
    } else if (expr instanceof Expr.ParamRef param) {
      return unknowns.params == Unknowns.Params.OPEN
          ? opaque(param.name(), param, Set.of())
          : Term.of(param.value(), true);
    } else if (expr instanceof Expr.Dt) {
      return Term.of(Value.of(1.0 / unknowns.machine.tickRate()), false);
    } else if (expr instanceof Expr.StateTime) {
      return age(unknowns.machine.tickRate());
    } else if (expr instanceof Expr.VarRef || expr instanceof Expr.Ask) {
      return input(expr);
    } else if (expr.type() == ValueType.BOOLEAN) {
      reading.claim(expr);
      return opaque("#" + unknowns.version(), expr, Set.of());
    }
    List<Term> operands = each(expr.operands());
    return expr instanceof Expr.Draw ? draw(expr, operands) : calculation(expr, operands);
  }

  private List<Term> each(List<Expr> exprs) {
    List<Term> terms = new ArrayList<>();
    for (Expr expr : exprs) {
      terms.add(of(expr));
    }
    return terms;
  }

  /** Reads a var, a timer, a trigger or one of the game's values. */
  Term input(Expr expr) {
    if (expr instanceof Expr.Ask ask) {
      List<Term> arguments = each(ask.operands());
      String key = key(reading.moment.ask(ask.call().function()), arguments);
      // A game may tie its answers for different arguments together: near(2) implies near(5).
      return opaque(
          key, expr, areConstant(arguments) ? Set.of(ask.call().function().name()) : Set.of());
    }
    return opaque(reading.moment.key(expr), expr, Set.of(ExprText.of(expr)));
  }

  private Term opaque(String key, Expr expr, Set<String> free) {
    return Term.of(
        key, free, (low, high) -> reading.unknowns.of(key, expr, free).between(low, high));
  }

  private Term age(double ticksPerUnit) {
    return Term.of(
        "#time " + reading.owner.id() + "/" + ticksPerUnit,
        Set.of(),
        Line.through(
            ticks -> Line.place(ticks / ticksPerUnit),
            0,
            Unknowns.OLDEST,
            reading.unknowns.age(reading.owner)::between));
  }

  private Term draw(Expr expr, List<Term> bounds) {
    String key = "#draw " + reading.unknowns.version();
    if (!bounds.get(0).isFinite() || !bounds.get(1).isFinite()) {
      return opaque(key, expr, Set.of());
    }
    double low = bounds.get(0).number();
    double high = low + (bounds.get(1).number() - low);
    Unknown drawn = reading.unknowns.of(key, expr, Set.of());
    if (Double.isFinite(high)) {
      drawn.low = Line.place(Math.min(low, high));
      drawn.high = Line.place(Math.max(low, high));
    }
    return Term.of(key, Set.of(), drawn::between);
  }

  private Term calculation(Expr expr, List<Term> operands) {
    if (areConstant(operands)) {
      boolean tuned = operands.stream().anyMatch(Term::tuned);
      return Term.of(Value.of(calculate(expr, operands, 0)), tuned);
    }
    String name =
        expr instanceof Expr.Apply apply
            ? apply.function().id()
            : expr instanceof Expr.Arithmetic sum ? sum.operator().symbol() : "-";
    String key = key(name, operands);
    List<Term> open = new ArrayList<>(operands);
    open.removeIf(Term::isFinite);
    Term first = open.get(0);
    if (open.size() == 1 && isMonotone(expr, operands)) {
      double least = name.equals("sqrt") ? 0 : ANY;
      return first.map(key, least, number -> calculate(expr, operands, number));
    } else if (name.equals("abs") && !first.folded()) {
      return first.abs(key);
    }
    boolean onto = open.size() == 2 && expr instanceof Expr.Arithmetic && !name.equals("%");
    return opaque(key, expr, onto ? first.freeWith(open.get(1)) : Set.of());
  }

  /** All operands but one are finite constants. */
  private static boolean isMonotone(Expr expr, List<Term> operands) {
    if (expr instanceof Expr.Arithmetic arithmetic) {
      Term right = operands.get(1);
      double constant = (right.isFinite() ? right : operands.get(0)).number();
      return switch (arithmetic.operator()) {
        case ADD, SUBTRACT -> true;
        case MULTIPLY -> constant != 0;
        case DIVIDE -> constant != 0 && right.isFinite();
        case REMAINDER -> false;
      };
    }
    return !(expr instanceof Expr.Apply apply) || apply.function() != MathFunction.ABS;
  }

  private static double calculate(Expr expr, List<Term> operands, double open) {
    double[] numbers = new double[3];
    for (int i = 0; i < operands.size(); i++) {
      numbers[i] = operands.get(i).constant() == null ? open : operands.get(i).number();
    }
    if (expr instanceof Expr.Arithmetic arithmetic) {
      return arithmetic.operator().apply(numbers[0], numbers[1]);
    }
    return expr instanceof Expr.Apply apply
        ? apply.function().apply(numbers[0], numbers[1], numbers[2])
        : -numbers[0];
  }

  Claim compare(Expr.Compare compare) {
    Term left = side(compare, compare.left());
    Term right = side(compare, compare.right());
    Relation relation = compare.relation();
    Value a = left.constant();
    Value b = right.constant();
    if (a != null && b != null) {
      if (reading.isSwitch(left) || reading.isSwitch(right)) {
        return reading.unknowns.of("#switch " + ExprText.of(compare), compare, Set.of()).isTrue();
      }
      return Claim.of(
          a.text().equals(b.text())
              ? relation.holds(a.number(), b.number())
              : relation == Relation.UNEQUAL);
    } else if (b != null) {
      return against(left, relation, b);
    } else if (a != null) {
      return against(right, mirror(relation), a);
    }
    if (left.key().compareTo(right.key()) <= 0) {
      return order(compare.operands(), relation, left, right);
    }
    return order(List.of(compare.right(), compare.left()), mirror(relation), right, left);
  }

  private Term side(Expr.Compare compare, Expr side) {
    Term term = of(side);
    if (!compare.inTicks()) {
      return term;
    } else if (term.constant() != null) {
      double ticks = Ticks.snap(term.number(), reading.unknowns.machine.tickRate());
      return Term.of(Value.of(ticks), term.tuned());
    }
    return side instanceof Expr.StateTime ? age(1) : opaque("#ticks " + term.key(), side, Set.of());
  }

  private Claim against(Term term, Relation relation, Value constant) {
    if (constant.type() == ValueType.NUMBER) {
      return term.compare(relation, constant.number());
    }
    long text = reading.unknowns.text(constant.text());
    Claim equal = term.ranges().between(text, text);
    return relation == Relation.EQUAL ? equal : equal.not();
  }

  private Claim order(List<Expr> sides, Relation relation, Term first, Term second) {
    Unknown order =
        reading.unknowns.order(
            key("#order", List.of(first, second)),
            sides.get(0),
            sides.get(1),
            first.freeWith(second));
    return switch (relation) {
      case EQUAL -> order.between(0, 0);
      case UNEQUAL -> order.between(0, 0).not();
      case LESS -> order.between(-1, -1);
      case AT_MOST -> order.between(-1, 0);
      case GREATER -> order.between(1, 1);
      case AT_LEAST -> order.between(0, 1);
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

  private static boolean areConstant(List<Term> terms) {
    return terms.stream().allMatch(term -> term.constant() != null);
  }

  private static String key(String name, List<Term> operands) {
    StringJoiner key = new StringJoiner(",", name + "(", ")");
    for (Term operand : operands) {
      key.add(operand.key());
    }
    return key.toString();
  }
}
