/**
 * The debugger's workings; no part of the public API.
 *
 * <p>Only the game's thread touches a machine. It hands records of ticks to the server's threads,
 * which hand back flags and ready-made definitions, so it never waits for a socket or a file.
 */
@NullMarked
package dev.stancefsm.internal.tools.debugger;

import org.jspecify.annotations.NullMarked;
