/** Bytes to a tree that keeps each node's position and spelling. */
@NullMarked
package dev.stancefsm.internal.compile.load;

import org.jspecify.annotations.NullMarked;
