/** Hot reload: watches files, compiles them again, and moves machines to the result. */
@NullMarked
package dev.stancefsm.internal.run.reload;

import org.jspecify.annotations.NullMarked;
