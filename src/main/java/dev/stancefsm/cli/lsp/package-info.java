/** The language server: what an editor asks about definitions and scenario files. */
@NullMarked
package dev.stancefsm.cli.lsp;

import org.jspecify.annotations.NullMarked;
