package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.TransitionDef;

/**
 * What a chart says of one transition.
 *
 * @param priority its place in its state's list, from 1; 0 if it is alone there
 */
record Row(TransitionDef transition, int priority, String text) {
  /** Returns the text after its priority, for formats that cannot draw a badge. */
  String numbered() {
    return priority == 0 ? text : "(" + priority + ") " + text;
  }
}
