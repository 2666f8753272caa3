/**
 * Checks files and folders of definitions, scenarios and manifests. It stands apart from {@code
 * check}, which a game uses, and so must not need the scenario tools.
 */
@NullMarked
package dev.stancefsm.internal.tools.checkup;

import org.jspecify.annotations.NullMarked;
