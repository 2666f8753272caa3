/** Model checking by abstraction and refinement. It knows steps, and nothing of machines. */
@NullMarked
package dev.stancefsm.internal.tools.prove.search;

import org.jspecify.annotations.NullMarked;
