/** Conditions as BDDs, and numbers as terms. It knows nothing of machines. */
@NullMarked
package dev.stancefsm.internal.tools.prove.logic;

import org.jspecify.annotations.NullMarked;
