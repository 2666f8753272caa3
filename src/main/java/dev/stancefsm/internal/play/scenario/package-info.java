/** Reads scenario files, and plays them against a machine with no game attached. */
@NullMarked
package dev.stancefsm.internal.play.scenario;

import org.jspecify.annotations.NullMarked;
