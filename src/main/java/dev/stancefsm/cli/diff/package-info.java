/** What differs between two machines: in what they say, and in how they play. */
@NullMarked
package dev.stancefsm.cli.diff;

import org.jspecify.annotations.NullMarked;
