/**
 * Verdicts on rules, with plays that the engine has replayed. Here and in the packages below, a
 * condition is a binary decision diagram, named by an {@code int}: "where X" is the one that is
 * true exactly when X is.
 */
@NullMarked
package dev.stancefsm.internal.tools.prove;

import org.jspecify.annotations.NullMarked;
