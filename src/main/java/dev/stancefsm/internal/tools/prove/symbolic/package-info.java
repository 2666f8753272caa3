/** A third back end, which runs a lowered program for all situations at once. */
@NullMarked
package dev.stancefsm.internal.tools.prove.symbolic;

import org.jspecify.annotations.NullMarked;
