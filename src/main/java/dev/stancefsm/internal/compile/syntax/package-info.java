/** What was written, as records: expressions parsed and keys checked, but no name looked up. */
@NullMarked
package dev.stancefsm.internal.compile.syntax;

import org.jspecify.annotations.NullMarked;
