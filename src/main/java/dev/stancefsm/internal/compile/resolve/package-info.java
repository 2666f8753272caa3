/** Settles names, types and targets: from what was written to the checked model. */
@NullMarked
package dev.stancefsm.internal.compile.resolve;

import org.jspecify.annotations.NullMarked;
