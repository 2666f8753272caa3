/** Why each transition was or was not taken, from what the real evaluation did. */
@NullMarked
package dev.stancefsm.internal.tools.explain;

import org.jspecify.annotations.NullMarked;
