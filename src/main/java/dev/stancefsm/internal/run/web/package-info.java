/** What TeaVM needs to compile the library for a browser. No JVM game loads any of it. */
@NullMarked
package dev.stancefsm.internal.run.web;

import org.jspecify.annotations.NullMarked;
