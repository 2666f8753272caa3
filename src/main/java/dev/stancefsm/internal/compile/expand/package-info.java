/**
 * Writes a definition out in full: its bases, its states' templates and files, and what it removes.
 * Later stages see one tree with no {@code extends}, {@code templates}, {@code inherited} or {@code
 * removed} in it.
 */
@NullMarked
package dev.stancefsm.internal.compile.expand;

import org.jspecify.annotations.NullMarked;
