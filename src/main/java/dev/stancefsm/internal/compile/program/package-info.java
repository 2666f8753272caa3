/** A few plain operations over one {@code long[]}, and what a back end needs to run them. */
@NullMarked
package dev.stancefsm.internal.compile.program;

import org.jspecify.annotations.NullMarked;
