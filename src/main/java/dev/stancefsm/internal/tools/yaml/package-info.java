/** Writes YAML that the loader reads back exactly. */
@NullMarked
package dev.stancefsm.internal.tools.yaml;

import org.jspecify.annotations.NullMarked;
