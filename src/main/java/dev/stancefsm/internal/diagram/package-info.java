/** Draws a machine: one {@link dev.stancefsm.internal.diagram.Chart}, written in three formats. */
@NullMarked
package dev.stancefsm.internal.diagram;

import org.jspecify.annotations.NullMarked;
