/** Drawing. It reads the simulation and never changes it. */
@NullMarked
package dev.stancefsm.examples.platformer.view;

import org.jspecify.annotations.NullMarked;
