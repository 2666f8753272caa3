/** Notices when files have been saved. */
@NullMarked
package dev.stancefsm.internal.watch;

import org.jspecify.annotations.NullMarked;
