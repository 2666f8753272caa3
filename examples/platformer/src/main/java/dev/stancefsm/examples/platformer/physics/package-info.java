/** Boxes that move among solids, in tiles and seconds with y upwards. Knows nothing of Stance. */
@NullMarked
package dev.stancefsm.examples.platformer.physics;

import org.jspecify.annotations.NullMarked;
