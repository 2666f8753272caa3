package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the states that a transition's {@code each} stands for, with each in turn as {@code
 * it}.
 */
final class EachLoop {
  /** The lines of a file do not bound these, so they have a limit of their own, in characters. */
  private static final long MAX_WRITTEN_OUT = Limits.FILE_BYTES;

  private final Scope scope;
  private final List<StateDef> states;
  private final Map<String, List<StateDef>> byTag = new HashMap<>();
  private @Nullable StateDef it;
  private long writtenOut;

  EachLoop(Scope scope, List<StateDef> states) {
    this.scope = scope;
    this.states = states;
  }

  /**
   * Visits a transition once for each state of its tags, or just once, with null, if it has none.
   */
  void forEach(
      StateDef source,
      Syntax.Transition transition,
      Consumer<TransitionDef.@Nullable Each> visitor) {
    if (transition.each().isEmpty()) {
      visitor.accept(null);
      return;
    }
    Map<Integer, StateDef> tagged = new TreeMap<>();
    List<String> tags = new ArrayList<>();
    for (Node.Scalar written : transition.each()) {
      tags.add(tag(source, written));
      tagged(tags.get(tags.size() - 1)).forEach(state -> tagged.put(state.id(), state));
    }
    writtenOut += (long) tagged.size() * transition.length();
    if (writtenOut > MAX_WRITTEN_OUT) {
      scope.problems.add(
          Code.LIMIT,
          transition.position().written(),
          "with each 'each' written out, the transitions have more than "
              + MAX_WRITTEN_OUT
              + " characters",
          "Put it once on a state around the rows, and not in their template.");
      return;
    }
    for (StateDef state : tagged.values()) {
      it = state;
      visitor.accept(new TransitionDef.Each(String.join(" or ", tags), state));
    }
    it = null;
  }

  /** Starts the count again, for another pass over the same transitions. */
  void rewind() {
    writtenOut = 0;
  }

  /** As in {@code tagged()}, a text param may give the tag. Empty text is no tag. */
  private String tag(StateDef source, Node.Scalar written) {
    String tag = written.text();
    Reference.Declared param = scope.tags.contains(tag) ? null : scope.find(source, tag);
    if (param != null
        && param.meaning instanceof Expr.ParamRef text
        && text.type() == ValueType.TEXT) {
      scope.refer(written, 0, tag, param);
      scope.pin(text);
      tag = text.value().text();
    }
    if (!tag.isEmpty() && !scope.tags.contains(tag)) {
      scope.problems.add(
          Code.UNKNOWN_TAG,
          written.span(),
          "no state has the tag " + Words.quote(tag) + ", so this stands for no transition",
          scope.problems.suggest(tag, scope.tags, "Add it to a state's 'tags'."));
    }
    return tag;
  }

  private List<StateDef> tagged(String tag) {
    if (byTag.isEmpty()) {
      for (StateDef state : states.subList(1, states.size())) {
        state
            .traits()
            .tags()
            .forEach(each -> byTag.computeIfAbsent(each, unused -> new ArrayList<>()).add(state));
      }
    }
    return byTag.getOrDefault(tag, List.of());
  }

  /** Returns whether a reference starts with the word {@code it}, where that is a state. */
  boolean isIt(String reference) {
    return it != null && (reference.equals("it") || reference.startsWith("it."));
  }

  @Nullable StateDef find(String reference) {
    StateDef state = it;
    String[] names = reference.split("\\.", -1);
    for (int i = 1; i < names.length && state != null; i++) {
      state = scope.index.child(state, names[i]);
    }
    return state;
  }

  String inFull(String reference) {
    return Objects.requireNonNull(it).path() + reference.substring("it".length());
  }

  /** Returns how a transition that was written out would name a state. */
  String spell(StateDef from, StateDef state) {
    return scope.index.find(from, state.name()) == state ? state.name() : state.path();
  }
}
