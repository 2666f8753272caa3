/**
 * Game state machines written as data. Register the game's names in a {@link
 * dev.stancefsm.Registry}, load a {@link dev.stancefsm.Definition}, start a {@link
 * dev.stancefsm.StateMachine} for each entity, and tick it when {@link dev.stancefsm.FixedStep}
 * says.
 *
 * <p>Packages under {@code dev.stancefsm.internal} may change in any version.
 */
@NullMarked
package dev.stancefsm;

import org.jspecify.annotations.NullMarked;
