/** Writing the files that commands make. */
@NullMarked
package dev.stancefsm.internal.tools.disk;

import org.jspecify.annotations.NullMarked;
