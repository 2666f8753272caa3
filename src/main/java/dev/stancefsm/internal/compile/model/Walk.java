package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one walk of a model: over its states, its actions and the parts of its expressions, in file
 * order. A named condition is a mention like any other: its body is not entered from there.
 */
public final class Walk {
  /** The expressions that an action evaluates, and the vars, timers and triggers it changes. */
  private record Operands(List<Expr> read, List<Expr> changed) {}

  private static final Action.Visitor<Operands> OPERANDS =
      new Action.Visitor<>() {
        @Override
        public Operands call(Action.Call action) {
          return new Operands(action.call().arguments(), List.of());
        }

        @Override
        public Operands assign(Action.Assign action) {
          return new Operands(List.of(action.value()), List.of(action.target()));
        }

        @Override
        public Operands start(Action.Start action) {
          return new Operands(List.of(), List.of(action.timer()));
        }

        @Override
        public Operands consume(Action.Consume action) {
          return new Operands(List.of(), action.targets());
        }

        @Override
        public Operands conditional(Action.If action) {
          return new Operands(List.of(action.when()), List.of());
        }

        @Override
        public Operands send(Action.Send action) {
          return new Operands(action.fields(), List.of(action.trigger()));
        }
      };

  private Walk() {}

  /** Returns the root, a state and those between, outermost first. */
  public static List<StateDef> downTo(StateDef state) {
    List<StateDef> path = state.isRoot() ? new ArrayList<>() : downTo(state.parent());
    path.add(state);
    return path;
  }

  /** Returns a state's actions, those of its transitions included. */
  public static List<Action> actions(StateDef state) {
    List<Action> actions = ownActions(state);
    for (TransitionDef transition : state.transitions()) {
      actions.addAll(flatten(transition.actions()));
    }
    return actions;
  }

  /** Returns all of a machine's actions of one kind. */
  public static <T extends Action> List<T> actions(Model machine, Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (StateDef state : machine.states()) {
      actions(state).forEach(gathering(kind, found));
    }
    return found;
  }

  /** Returns a state's {@code enter}, {@code exit}, {@code tick} and {@code frame} actions. */
  public static List<Action> ownActions(StateDef state) {
    StateDef.Behaviour does = state.behaviour();
    List<Action> actions = new ArrayList<>(does.enter());
    actions.addAll(does.exit());
    actions.addAll(does.tick());
    actions.addAll(does.frame());
    return flatten(actions);
  }

  /** Returns actions with each conditional one followed by all those inside it. */
  public static List<Action> flatten(List<Action> actions) {
    List<Action> all = new ArrayList<>();
    for (Action action : actions) {
      all.add(action);
      if (action instanceof Action.If conditional) {
        all.addAll(flatten(conditional.then()));
        all.addAll(flatten(conditional.otherwise()));
      }
    }
    return all;
  }

  /** Returns the expressions that an action evaluates. */
  public static List<Expr> readBy(Action action) {
    return action.accept(OPERANDS).read();
  }

  /** Returns the vars, timers and triggers that an action changes. */
  public static List<Expr> changedBy(Action action) {
    return action.accept(OPERANDS).changed();
  }

  /** Returns the parts of one kind in an expression, which may be one itself. */
  public static <T extends Expr> List<T> parts(@Nullable Expr expr, Class<T> kind) {
    List<T> found = new ArrayList<>();
    in(expr, gathering(kind, found));
    return found;
  }

  /** Returns the parts of one kind in all of a machine's expressions. */
  public static <T extends Expr> List<T> parts(Model machine, Class<T> kind) {
    List<T> found = new ArrayList<>();
    everywhere(machine, gathering(kind, found));
    return found;
  }

  /** Returns an expression and all its parts, with those of the names that it uses, each once. */
  public static List<Expr> throughNames(@Nullable Expr expr) {
    List<Expr> parts = new ArrayList<>();
    in(expr, parts::add);
    return throughNames(parts);
  }

  /** Returns the same for all that a state reads. */
  public static List<Expr> throughNames(StateDef state) {
    List<Expr> parts = new ArrayList<>();
    in(state, state.transitions(), parts::add);
    return throughNames(parts);
  }

  private static List<Expr> throughNames(List<Expr> parts) {
    Set<String> entered = new HashSet<>();
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) instanceof Expr.ConditionRef named
          && entered.add(named.condition().name())) {
        in(named.condition().body(), parts::add);
      }
    }
    return parts;
  }

  private static <T> Consumer<Object> gathering(Class<T> kind, List<T> found) {
    return item -> {
      if (kind.isInstance(item)) {
        found.add(kind.cast(item));
      }
    };
  }

  /** Visits an expression, and then each part of it. */
  public static void in(@Nullable Expr expr, Consumer<? super Expr> visitor) {
    if (expr != null) {
      visitor.accept(expr);
      if (expr instanceof Expr.Member member) {
        in(member.subject(), visitor);
      } else if (!(expr instanceof Expr.ConditionRef)) {
        in(expr.operands(), visitor);
      }
    }
  }

  private static void in(List<? extends Expr> exprs, Consumer<? super Expr> visitor) {
    for (Expr expr : exprs) {
      in(expr, visitor);
    }
  }

  /** Visits what a state reads in its actions and in some of its transitions. */
  public static void in(
      StateDef state, List<TransitionDef> transitions, Consumer<? super Expr> visitor) {
    ownActions(state).forEach(action -> in(readBy(action), visitor));
    in(state.behaviour().paused(), visitor);
    in(state.behaviour().timeScale(), visitor);
    for (TransitionDef transition : transitions) {
      in(transition.on(), visitor);
      in(transition.after(), visitor);
      in(transition.when(), visitor);
      in(transition.weight(), visitor);
      flatten(transition.actions()).forEach(action -> in(readBy(action), visitor));
      if (transition.via() != null) {
        in(transition.via().arguments(), visitor);
      }
    }
  }

  /** Visits what is read outside the states. */
  public static void inDeclarations(Model machine, Consumer<? super Expr> visitor) {
    machine.params().forEach(param -> in(param.expr(), visitor));
    machine.vars().forEach(each -> in(each.expr(), visitor));
    machine.fields().forEach(each -> in(each.expr(), visitor));
    machine.conditions().forEach(condition -> in(condition.body(), visitor));
    for (TimerDef timer : machine.timers()) {
      in(timer.steps(), visitor);
      in(timer.start(), visitor);
      in(timer.within(), visitor);
      in(timer.paused(), visitor);
      in(timer.lasts(), visitor);
    }
  }

  /** Visits all that a machine reads. */
  public static void everywhere(Model machine, Consumer<? super Expr> visitor) {
    inDeclarations(machine, visitor);
    for (StateDef state : machine.states()) {
      in(state, state.transitions(), visitor);
    }
  }
}
