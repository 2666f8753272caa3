/** Recording a machine in a running game, to be played again with {@code stance replay}. */
@NullMarked
package dev.stancefsm.replay;

import org.jspecify.annotations.NullMarked;
