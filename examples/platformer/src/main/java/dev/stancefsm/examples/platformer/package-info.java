/** The platformer's entry point: options, window, keyboard and scripted tour. */
@NullMarked
package dev.stancefsm.examples.platformer;

import org.jspecify.annotations.NullMarked;
