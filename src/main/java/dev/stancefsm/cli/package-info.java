/** The command line. Its commands and exit statuses are stable; its classes are no API. */
@NullMarked
package dev.stancefsm.cli;

import org.jspecify.annotations.NullMarked;
