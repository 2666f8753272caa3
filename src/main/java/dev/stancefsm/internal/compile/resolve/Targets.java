package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.syntax.Guesses;
import dev.stancefsm.internal.compile.text.Fix;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Use;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves references to states, and says why one cannot be resolved or reached. */
final class Targets {
  private static final int MAX_CHOICES = 12;

  private final StateIndex index;
  private final Map<String, Position> removed;
  private final Problems problems;

  Targets(StateIndex index, Map<String, Position> removed, Problems problems) {
    this.removed = removed;
    this.index = index;
    this.problems = problems;
  }

  /** Returns whether a reference means any state, or several. */
  boolean exists(StateDef from, String reference) {
    return index.find(from, reference) != null || !index.endingIn(reference).isEmpty();
  }

  @Nullable StateDef find(StateDef from, String reference, Span at) {
    StateDef state = index.find(from, reference);
    if (state != null || problems.isFull()) {
      return state;
    }
    List<StateDef> matches = index.endingIn(reference);
    if (matches.isEmpty()) {
      problems.add(
          Code.UNKNOWN_STATE,
          at,
          "there is no state " + Words.quote(reference),
          remedy(reference).orDeclare(reference, "states"));
    } else {
      problems.add(
          Code.AMBIGUOUS_STATE,
          at,
          Words.quote(reference) + " could mean " + matches.size() + " states",
          choice(matches, problems.isWorthSearching() ? at.start().use() : null));
    }
    return null;
  }

  private Remedy remedy(String unknown) {
    String last = unknown.substring(unknown.lastIndexOf('.') + 1);
    String removal = removal(unknown);
    List<StateDef> namesakes = index.endingIn(last);
    if (removal != null) {
      return Remedy.of(removal);
    } else if (unknown.equalsIgnoreCase(TransitionDef.PREVIOUS)
        || unknown.equalsIgnoreCase(TransitionDef.BACK)) {
      return Remedy.of("Only 'to: back', in lower case, goes back.");
    }
    if (namesakes.isEmpty()) {
      String back = Guesses.meansBack(unknown) ? Guesses.BACK + " " : "";
      return problems.suggest(
          last, index.names(), back + "The states are: " + Words.list(index.names()) + ".");
    }
    return problems.suggest(
        unknown,
        () -> namesakes.stream().map(state -> tailLike(unknown, state.path())).iterator(),
        namesakes.size() == 1
            ? Remedy.didYouMean(namesakes.get(0).path())
            : choice(namesakes, null));
  }

  /** Returns as many of a path's last parts as a written one has. */
  static String tailLike(String written, String path) {
    int cut = path.lastIndexOf('.');
    for (int dot = written.indexOf('.'); dot >= 0; dot = written.indexOf('.', dot + 1)) {
      cut = path.lastIndexOf('.', cut - 1);
    }
    return path.substring(cut + 1);
  }

  /** No path can mean a template's own state, since the path differs from use to use. */
  private static Remedy choice(List<StateDef> matches, @Nullable Use within) {
    for (StateDef match : matches) {
      if (within != null && within.equals(match.position().use())) {
        return Remedy.of(
            "Each use has its own. In its parent, declare a param such as "
                + Words.quote("next: " + match.name())
                + " and write 'to: next'. For in(), declare a condition there.");
      }
    }
    Iterable<String> paths = () -> matches.stream().map(StateDef::path).iterator();
    List<Fix> fixes = new ArrayList<>();
    matches.stream()
        .limit(MAX_CHOICES)
        .forEach(match -> fixes.add(new Fix.Replace(match.path(), false)));
    return new Remedy("Write one of: " + Words.list(paths) + ".", fixes);
  }

  /**
   * Returns a remedy if a reference that means no state names one that is removed; or else null.
   */
  @Nullable String removal(String reference) {
    for (String name : reference.split("\\.", -1)) {
      Position removal = removed.get(name);
      if (removal != null) {
        return Words.quote(name)
            + " is removed at "
            + Words.plain(removal.toString())
            + ", and only a base's transitions to it go with it. Replace this too, or keep the state.";
      }
    }
    return null;
  }

  /**
   * Returns whether a transition may aim at a state: one that is no layer, and in no sibling layer.
   */
  boolean allowsTarget(StateDef source, StateDef target, Node.Scalar reference) {
    if (target.isLayer()) {
      problems.add(
          Code.BAD_TARGET,
          reference.span(),
          Words.quote(target.path()) + " is a layer, which cannot be a target",
          "Aim at a state inside the layer, or at the state that has the layers.");
      return false;
    }
    StateDef shared = source.commonAncestor(target);
    if (shared.isLayered() && shared != source && shared != target) {
      problems.add(
          Code.BAD_TARGET,
          reference.span(),
          Words.quote(target.path()) + " is in another layer",
          "Layers talk through in() and triggers: give that layer a transition of its own.");
      return false;
    }
    return true;
  }

  boolean allowsBack(StateDef source, String word, Span at, boolean inList) {
    if (inList) {
      problems.add(
          Code.BAD_TARGET,
          at,
          "a switcher cannot pick '" + word + "'",
          "List only states, and give '" + word + "' a transition of its own.");
    } else if (source.isRoot() || source.isLayer()) {
      problems.add(
          Code.BAD_TARGET,
          at,
          (source.isRoot() ? "the whole machine" : "a layer") + " has no state to go back to",
          "Put this transition on the state that should be left.");
    } else {
      return true;
    }
    return false;
  }
}
