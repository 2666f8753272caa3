/** Writes out a smaller definition that behaves like a given one. */
@NullMarked
package dev.stancefsm.cli.minimize;

import org.jspecify.annotations.NullMarked;
