/** Plays a recording with no game: to show it, compare it with an edit, or make a test of it. */
@NullMarked
package dev.stancefsm.internal.play.replay;

import org.jspecify.annotations.NullMarked;
