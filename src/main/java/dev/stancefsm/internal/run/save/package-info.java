/** A machine's state by names alone: for save games, and for moving to an edited definition. */
@NullMarked
package dev.stancefsm.internal.run.save;

import org.jspecify.annotations.NullMarked;
