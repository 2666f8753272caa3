/** Values and the arithmetic on them, defined once for constants and for every back end. */
@NullMarked
package dev.stancefsm.internal.compile.value;

import org.jspecify.annotations.NullMarked;
