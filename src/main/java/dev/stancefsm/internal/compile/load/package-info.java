/** Bytes to a tree that keeps each node's position and spelling, and {@code extends}. */
@NullMarked
package dev.stancefsm.internal.compile.load;

import org.jspecify.annotations.NullMarked;
