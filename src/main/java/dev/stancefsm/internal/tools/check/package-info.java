/**
 * Reads a checked machine and warns of what its author probably did not mean. A false alarm is
 * worse than a miss, so whatever is not understood, or costs too much to decide, passes in silence.
 */
@NullMarked
package dev.stancefsm.internal.tools.check;

import org.jspecify.annotations.NullMarked;
