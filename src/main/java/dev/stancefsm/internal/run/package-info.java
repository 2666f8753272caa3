/** A running machine: what the public API and the tools both stand on. */
@NullMarked
package dev.stancefsm.internal.run;

import org.jspecify.annotations.NullMarked;
