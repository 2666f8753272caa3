package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import java.util.List;

/** How warnings speak of states, transitions and places. */
final class WarningText {
  private WarningText() {}

  static String of(StateDef state) {
    return Words.quote(state.label());
  }

  /** Returns "'A'", "'A' and 'B'" or a longer list. */
  static String of(List<StateDef> states) {
    if (states.size() == 2) {
      return of(states.get(0)) + " and " + of(states.get(1));
    }
    return Words.list(() -> states.stream().map(WarningText::of).iterator());
  }

  static String of(TransitionDef transition) {
    if (!transition.hasTarget()) {
      return "the transition that does " + Words.quote(ExprText.of(transition.actions().get(0)));
    }
    return "the transition to " + Words.quote(String.join(", ", transition.written()));
  }

  /** Names a place, with its file only if that is not the file of the warning. */
  static String line(Position place, Position warning) {
    return place.file().equals(warning.file())
        ? "line " + place.line()
        : place.file() + ":" + place.line();
  }

  /** Returns a declared name without the path of the state that declares it. */
  static String ownName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
