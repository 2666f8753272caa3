/**
 * Draws a machine: one {@link dev.stancefsm.internal.tools.diagram.Chart}, written in three
 * formats.
 */
@NullMarked
package dev.stancefsm.internal.tools.diagram;

import org.jspecify.annotations.NullMarked;
