/**
 * Turns a model into a program. The order of a tick is written down here. Only the arrival of sends
 * is outside, in {@code Sends}, which the prover's {@code SymbolicQueue} mirrors.
 */
@NullMarked
package dev.stancefsm.internal.compile.lower;

import org.jspecify.annotations.NullMarked;
