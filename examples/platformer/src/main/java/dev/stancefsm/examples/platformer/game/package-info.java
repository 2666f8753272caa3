/** The simulation: entities, their registries and the loop that ticks them. Needs no display. */
@NullMarked
package dev.stancefsm.examples.platformer.game;

import org.jspecify.annotations.NullMarked;
