/** The lowest level: from files to a checked model, and on to a program. */
@NullMarked
package dev.stancefsm.internal.compile;

import org.jspecify.annotations.NullMarked;
