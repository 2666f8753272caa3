/** The record of a tick, the probe that makes it, and the timeline that shows it. */
@NullMarked
package dev.stancefsm.internal.play.trace;

import org.jspecify.annotations.NullMarked;
