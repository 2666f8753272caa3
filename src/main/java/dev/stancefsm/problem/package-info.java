/** What is wrong with a file: a located message with a stable code and a remedy. */
@NullMarked
package dev.stancefsm.problem;

import org.jspecify.annotations.NullMarked;
