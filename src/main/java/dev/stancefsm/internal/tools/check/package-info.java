/**
 * Reads a compiled machine and warns of what its author probably did not mean. A false alarm is
 * worse than a miss, so whatever is not understood, or costs too much to decide, passes in silence.
 *
 * <p>{@code Analysis} runs the checks on one machine. The checks rest on two things:
 *
 * <ul>
 *   <li>Reasoning about conditions. {@code Encoder} turns a guard into a {@code Constraint} on the
 *       {@code Quantities} that it reads, and the {@code Solver} refutes that or finds an example.
 *       {@code DeadTransitions}, {@code FlipFlops}, {@code UnconsumedTimers} and {@code Overlaps}
 *       ask it.
 *   <li>Comparing states. {@code Equivalence} finds those that could be one, for {@code
 *       TwinWarnings} and for minimize.
 * </ul>
 *
 * <p>The other checks each look for one slip by its shape.
 *
 * <p>A new kind of expression or action is described in {@code Encoder}, {@code TransitionFacts} or
 * {@code ActionFacts}, and does not compile until it is.
 */
@NullMarked
package dev.stancefsm.internal.tools.check;

import org.jspecify.annotations.NullMarked;
