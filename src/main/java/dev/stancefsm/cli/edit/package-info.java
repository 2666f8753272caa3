/**
 * The server of the page that edits a folder: its files, the edits that the diagram makes, and
 * verdicts.
 */
@NullMarked
package dev.stancefsm.cli.edit;

import org.jspecify.annotations.NullMarked;
