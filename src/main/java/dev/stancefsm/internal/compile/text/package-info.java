/** Places in files, and the wording that every stage shares. */
@NullMarked
package dev.stancefsm.internal.compile.text;

import org.jspecify.annotations.NullMarked;
