/** The reference back end. It runs on every JVM and on Android, and defines no classes. */
@NullMarked
package dev.stancefsm.internal.run.interpreter;

import org.jspecify.annotations.NullMarked;
