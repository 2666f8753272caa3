/** The debugger in the browser. A game needs only {@link dev.stancefsm.debugger.Debugger}. */
@NullMarked
package dev.stancefsm.debugger;

import org.jspecify.annotations.NullMarked;
