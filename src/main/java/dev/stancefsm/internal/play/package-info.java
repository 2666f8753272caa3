/** Playing a machine with no game: one record of a tick, scenarios and replays. */
@NullMarked
package dev.stancefsm.internal.play;

import org.jspecify.annotations.NullMarked;
