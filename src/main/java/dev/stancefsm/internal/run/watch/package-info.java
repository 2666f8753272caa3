/** Notices when files have been saved. */
@NullMarked
package dev.stancefsm.internal.run.watch;

import org.jspecify.annotations.NullMarked;
