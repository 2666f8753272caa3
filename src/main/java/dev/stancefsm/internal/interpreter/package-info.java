/** The reference back end. It runs on every JVM and on Android, and defines no classes. */
@NullMarked
package dev.stancefsm.internal.interpreter;

import org.jspecify.annotations.NullMarked;
