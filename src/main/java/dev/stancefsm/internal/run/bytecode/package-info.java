/**
 * The back end that turns a program into hidden classes. The game's callbacks lie in static final
 * fields, so the JIT inlines them as it would calls written by hand.
 */
@NullMarked
package dev.stancefsm.internal.run.bytecode;

import org.jspecify.annotations.NullMarked;
