package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Use;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which states are drawn as one box, with nothing of what is inside them. */
public record Folding(Predicate<StateDef> folds) {
  public static final Folding NONE = new Folding(state -> false);

  /** Returns whether a template, or a file used as a state, gives a state its children. */
  public static boolean isTemplateUse(StateDef state) {
    return state.children().stream().anyMatch(child -> template(child.position(), state) != null);
  }

  /** Returns whether a state is a row of a table, or is laid over one. */
  static boolean isRow(StateDef state) {
    return !state.isRoot()
        && state.parent().children().stream()
            .anyMatch(child -> Sheet.hasExtension(child.position().file()));
  }

  /** Returns what a state extends, of those bases that give it children or transitions. */
  static List<String> templates(StateDef state) {
    return Stream.concat(
            state.children().stream().map(StateDef::position),
            state.transitions().stream().map(TransitionDef::position))
        .map(part -> template(part, state))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Returns the name in the state's own {@code extends} that brought a part in, if any did. */
  private static @Nullable String template(Position part, StateDef state) {
    String base = null;
    Use use = part.use();
    while (use != null && use.state().toString().equals(state.path())) {
      base = use.base();
      use = use.link().use();
    }
    // A file's folders depend on where the command was run.
    return base != null && Disk.hasExtension(base) ? new File(base).getName() : base;
  }

  /** Returns whether a state that is drawn is drawn folded. */
  boolean isFolded(StateDef state) {
    return !state.isRoot() && !state.isLeaf() && folds.test(state);
  }

  /** Returns the outermost folded state around a state, or else that state. */
  StateDef shown(StateDef state) {
    StateDef shown = state;
    for (StateDef outer = state; !outer.isRoot(); outer = outer.parent()) {
      if (isFolded(outer)) {
        shown = outer;
      }
    }
    return shown;
  }

  boolean hides(StateDef state) {
    return shown(state) != state;
  }
}
