/** A few plain operations over one {@code long[]}, and what a back end needs to run them. */
@NullMarked
package dev.stancefsm.internal.program;

import org.jspecify.annotations.NullMarked;
