/** The checked machine: immutable, with positions, without game callbacks. */
@NullMarked
package dev.stancefsm.internal.compile.model;

import org.jspecify.annotations.NullMarked;
