package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.tools.diagram.Chart.TextRow;
import java.util.ArrayList;
import java.util.List;

/**
 * A node of a chart: a state, or a mark that stands among states.
 *
 * @param id {@code s} and the state's id for a state; letters, digits and underscores always
 * @param state the state that it is, or that the mark belongs to
 * @param marks what is special about a state; empty if nothing
 * @param rows the transitions that are listed inside it and have no arrow
 */
record Box(
    String id,
    Kind kind,
    StateDef state,
    String title,
    String marks,
    List<TextRow> rows,
    List<Box> children) {
  enum Kind {
    STATE,
    /** The dot that points at an initial state. */
    START,
    /** Stands for every state inside the one whose transitions leave from it. */
    ANY,
    /** A target that an arrow cannot point at: {@code back}, or a state around the source. */
    STUB,
    SWITCHER,
    /** Lists the rows of a state that has children, or its sequences. */
    RULES
  }

  Box(String id, Kind kind, StateDef state, String title, String marks) {
    this(id, kind, state, title, marks, new ArrayList<>(), new ArrayList<>());
  }

  boolean isGroup() {
    return !children.isEmpty();
  }

  boolean encloses(Box other) {
    return children.stream().anyMatch(child -> child.id.equals(other.id) || child.encloses(other));
  }

  boolean isFolded() {
    return kind == Kind.STATE && !state.isLeaf() && !isGroup();
  }

  boolean isFinal() {
    return kind == Kind.STATE && state.traits().isFinal();
  }

  boolean isInstant() {
    return kind == Kind.STATE && state.traits().instant();
  }

  boolean isLayer() {
    return kind == Kind.STATE && state.isLayer();
  }

  /** Returns the title with the marks in brackets, for formats that have one style of text. */
  String heading() {
    return title + (marks.isEmpty() ? "" : " (" + marks + ")");
  }
}
