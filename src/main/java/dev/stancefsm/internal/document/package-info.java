/**
 * A file as it was written, and the only way to change one: an {@link
 * dev.stancefsm.internal.document.Edit} says what to change, and an {@link
 * dev.stancefsm.internal.document.Editor} finds the characters.
 */
@NullMarked
package dev.stancefsm.internal.document;

import org.jspecify.annotations.NullMarked;
