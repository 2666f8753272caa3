package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.List;

/**
 * An edge of a chart. Transitions with the same two ends share one.
 *
 * @param rows its label; none if it leaves a start dot or a switcher
 * @param transitions those that it stands for
 */
record Arrow(Box from, Box to, List<Row> rows, List<TransitionDef> transitions) {}
