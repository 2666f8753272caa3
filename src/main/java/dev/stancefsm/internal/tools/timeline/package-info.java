/** What a machine did, tick by tick, as a table for people. */
@NullMarked
package dev.stancefsm.internal.tools.timeline;

import org.jspecify.annotations.NullMarked;
