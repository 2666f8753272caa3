/** Verdicts on rules, with plays that the engine has replayed. */
@NullMarked
package dev.stancefsm.internal.tools.prove;

import org.jspecify.annotations.NullMarked;
