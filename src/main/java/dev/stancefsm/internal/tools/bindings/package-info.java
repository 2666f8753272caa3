/** Writes typed Java for a game from its definitions, and verifies files against a registry. */
@NullMarked
package dev.stancefsm.internal.tools.bindings;

import org.jspecify.annotations.NullMarked;
