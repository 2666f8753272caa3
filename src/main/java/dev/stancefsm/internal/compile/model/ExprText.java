package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes expressions and actions in the format's own syntax, with only the brackets they need.
 * Stored fingerprints are made from this text, so the spelling of a released kind never changes.
 */
public final class ExprText implements Expr.Visitor<String>, Action.Visitor<String> {
  /** How tightly an operator binds, loosest first. */
  private static final int CHOICE = -1;

  private static final int OR = 0;

  private static final int AND = 1;
  private static final int NOT = 2;
  private static final int COMPARE = 3;
  private static final int SUM = 4;
  private static final int PRODUCT = 5;
  private static final int TIGHTEST = 6;

  /** The loosest operator that needs no brackets in the place being written. */
  private final int loosest;

  private ExprText(int loosest) {
    this.loosest = loosest;
  }

  public static String of(Expr expr) {
    return within(expr, CHOICE);
  }

  public static String of(GameCall call) {
    return withArguments(call.function().name(), call.arguments());
  }

  public static String of(Action action) {
    return action.accept(new ExprText(CHOICE));
  }

  private static String of(List<Action> actions) {
    List<String> texts = new ArrayList<>();
    for (Action action : actions) {
      texts.add(of(action));
    }
    return String.join(", ", texts);
  }

  /** Writes what a transition waits for, such as "after 0.5s and not held"; empty if nothing. */
  public static String guard(TransitionDef transition) {
    List<String> parts = new ArrayList<>();
    if (!transition.on().isEmpty()) {
      parts.add("on " + join(transition.on(), " or ", OR));
    }
    if (transition.after() != null) {
      parts.add("after " + of(transition.after()));
    }
    if (transition.when() != null) {
      parts.add(within(transition.when(), parts.isEmpty() ? CHOICE : AND));
    }
    String weight =
        transition.weight() == null
            ? ""
            : (parts.isEmpty() ? "" : ", ") + "weight " + of(transition.weight());
    return String.join(" and ", parts) + weight;
  }

  /** Writes a whole transition on one line, such as "Fall -> Jump when can_jump". */
  public static String heading(TransitionDef transition) {
    String source = transition.source().isRoot() ? "any state" : transition.source().path();
    String effect =
        transition.hasTarget()
            ? " -> " + transition.writtenTargets()
            : ": do " + of(transition.actions());
    return source + effect + cause(transition);
  }

  /** Writes what follows the states in a heading: " when can_jump", " after 1s", or nothing. */
  public static String cause(TransitionDef transition) {
    String guard = guard(transition);
    String via = transition.via() == null ? "" : " via " + of(transition.via());
    boolean bare =
        transition.on().isEmpty() && transition.after() == null && transition.when() != null;
    return (guard.isEmpty() ? "" : bare ? " when " + guard : " " + guard) + via;
  }

  @Override
  public String literal(Expr.Literal expr) {
    return expr.spelling();
  }

  @Override
  public String paramRef(Expr.ParamRef expr) {
    return expr.name();
  }

  @Override
  public String varRef(Expr.VarRef expr) {
    return expr.name();
  }

  @Override
  public String triggerRef(Expr.TriggerRef expr) {
    return expr.name();
  }

  @Override
  public String timerRef(Expr.TimerRef expr) {
    return expr.name();
  }

  @Override
  public String conditionRef(Expr.ConditionRef expr) {
    return expr.condition().name();
  }

  @Override
  public String in(Expr.In expr) {
    return naming("in", expr.written());
  }

  @Override
  public String happened(Expr.Happened expr) {
    return naming(expr.kind().id(), expr.written());
  }

  private static String naming(String function, String name) {
    return function + "(" + (Names.isPath(name) ? name : Value.of(name)) + ")";
  }

  @Override
  public String tagged(Expr.Tagged expr) {
    return "tagged(" + Value.of(expr.tag()) + ")";
  }

  @Override
  public String stateTime(Expr.StateTime expr) {
    return "state_time";
  }

  @Override
  public String dt(Expr.Dt expr) {
    return "dt";
  }

  @Override
  public String not(Expr.Not expr) {
    return bracket(NOT, "not " + within(expr.operand(), NOT));
  }

  @Override
  public String logic(Expr.Logic expr) {
    int level = expr.all() ? AND : OR;
    return bracket(level, join(expr.operands(), expr.all() ? " and " : " or ", level + 1));
  }

  @Override
  public String compare(Expr.Compare expr) {
    return bracket(COMPARE, join(expr.operands(), " " + expr.relation().symbol() + " ", SUM));
  }

  @Override
  public String negate(Expr.Negate expr) {
    return "-" + within(expr.operand(), TIGHTEST);
  }

  @Override
  public String arithmetic(Expr.Arithmetic expr) {
    int level = expr.operator().isAdditive() ? SUM : PRODUCT;
    String sign = " " + expr.operator().symbol() + " ";
    return bracket(level, within(expr.left(), level) + sign + within(expr.right(), level + 1));
  }

  @Override
  public String apply(Expr.Apply expr) {
    return withArguments(expr.function().id(), expr.operands());
  }

  @Override
  public String draw(Expr.Draw expr) {
    return withArguments("random", expr.operands());
  }

  @Override
  public String chance(Expr.Chance expr) {
    return withArguments("chance", expr.operands());
  }

  @Override
  public String ask(Expr.Ask expr) {
    return of(expr.call());
  }

  @Override
  public String choice(Expr.Choice expr) {
    return bracket(
        CHOICE,
        within(expr.then(), OR)
            + " if "
            + within(expr.test(), OR)
            + " else "
            + of(expr.otherwise()));
  }

  @Override
  public String fieldRef(Expr.FieldRef expr) {
    return expr.name();
  }

  @Override
  public String member(Expr.Member expr) {
    return of(expr.subject()) + "." + expr.kind().id();
  }

  @Override
  public String conditional(Action.If action) {
    String otherwise =
        action.otherwise().isEmpty() ? "" : ", else: [" + of(action.otherwise()) + "]";
    return "{when: " + of(action.when()) + ", do: [" + of(action.then()) + "]" + otherwise + "}";
  }

  @Override
  public String call(Action.Call action) {
    return of(action.call());
  }

  @Override
  public String assign(Action.Assign action) {
    String sign = action.operator() == null ? "" : action.operator().symbol();
    return action.target().name() + " " + sign + "= " + of(action.value());
  }

  @Override
  public String start(Action.Start action) {
    return "start(" + action.timer().name() + ")";
  }

  @Override
  public String consume(Action.Consume action) {
    return withArguments("consume", action.targets());
  }

  @Override
  public String send(Action.Send action) {
    return "send(" + withArguments(action.trigger().name(), action.fields()) + ")";
  }

  private String bracket(int level, String text) {
    return level < loosest ? "(" + text + ")" : text;
  }

  private static String withArguments(String name, List<Expr> arguments) {
    return arguments.isEmpty() ? name : name + "(" + join(arguments, ", ", CHOICE) + ")";
  }

  private static String join(List<? extends Expr> parts, String separator, int level) {
    List<String> texts = new ArrayList<>();
    for (Expr part : parts) {
      texts.add(within(part, level));
    }
    return String.join(separator, texts);
  }

  private static String within(Expr expr, int level) {
    return expr.accept(new ExprText(level));
  }
}
