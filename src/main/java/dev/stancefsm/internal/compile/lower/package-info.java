/** Turns a model into a program. The order of a tick is written down here, and only here. */
@NullMarked
package dev.stancefsm.internal.compile.lower;

import org.jspecify.annotations.NullMarked;
