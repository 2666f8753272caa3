/** The bytes of a recording: what writes them in a game, and what reads them back. */
@NullMarked
package dev.stancefsm.internal.run.recording;

import org.jspecify.annotations.NullMarked;
