/** The recording format: what writes it in a game, and what plays it again without one. */
@NullMarked
package dev.stancefsm.internal.tools.replay;

import org.jspecify.annotations.NullMarked;
