package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.Locale;

/** Warns of a name that is taken for the game's, but was surely meant as a word of the format. */
final class MistakenNames {
  private static final List<String> STOPS = List.of("stop", "cancel", "clear", "reset");

  private MistakenNames() {}

  static void report(Model machine, Problems problems) {
    Walk.everywhere(
        machine,
        part -> {
          if (part instanceof Expr.Ask ask && ask.call().arguments().isEmpty()) {
            Boolean flag = Fields.flag(ask.call().function().name());
            if (flag != null && ask.type() != ValueType.TEXT) {
              warn(ask.call(), "In an expression, write " + flag + ".", problems);
            }
          }
        });
    boolean variant = machine.origin().sources().size() > 1;
    for (StateDef state : machine.states()) {
      for (Action action : Walk.actions(state)) {
        if (action instanceof Action.Call call) {
          weigh(call.call(), variant, problems);
        }
      }
    }
  }

  private static void weigh(GameCall call, boolean variant, Problems problems) {
    String name = call.function().name().toLowerCase(Locale.ROOT);
    List<Expr> arguments = call.arguments();
    if (variant
        && arguments.isEmpty()
        && (name.equals("inherit") || Spelling.distance(name, "inherited") <= 1)) {
      warn(call, "To keep the base's actions, write 'inherited'.", problems);
    } else if (STOPS.contains(name)
        && arguments.size() == 1
        && arguments.get(0) instanceof Expr.TimerRef timer) {
      warn(call, "To stop the timer, write consume(" + timer.name() + ").", problems);
    }
  }

  private static void warn(GameCall call, String remedy, Problems problems) {
    problems.add(
        Code.MISTAKEN_NAME,
        call.position(),
        Words.quote(call.function().name()) + " means nothing here, so it is left to the game",
        remedy);
  }
}
