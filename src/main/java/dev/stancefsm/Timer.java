package dev.stancefsm;

import dev.stancefsm.internal.runtime.Blueprint;
import dev.stancefsm.internal.runtime.Directory;

/**
 * A handle for a timer, from {@link Definition#timer}. Immutable. It works on every definition that
 * has the name; on a reloaded one that has lost it, it is not running.
 */
public final class Timer extends Handle {
  Timer(Blueprint blueprint, String name) {
    super(blueprint, Directory.Kind.TIMER, name);
  }
}
