/** A game's registry as a versioned JSON file: its names and their types, without its code. */
@NullMarked
package dev.stancefsm.internal.tools.manifest;

import org.jspecify.annotations.NullMarked;
