/** The top level: what reads, watches and drives machines. */
@NullMarked
package dev.stancefsm.internal.tools;

import org.jspecify.annotations.NullMarked;
