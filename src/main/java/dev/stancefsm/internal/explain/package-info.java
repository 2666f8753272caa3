/** Why each transition was or was not taken, from what the real evaluation did. */
@NullMarked
package dev.stancefsm.internal.explain;

import org.jspecify.annotations.NullMarked;
