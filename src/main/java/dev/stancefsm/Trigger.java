package dev.stancefsm;

import dev.stancefsm.internal.runtime.Blueprint;
import dev.stancefsm.internal.runtime.Directory;

/**
 * A handle for a trigger, from {@link Definition#trigger}. Immutable. It works on every definition
 * that has the name; on a reloaded one that has lost it, sending does nothing.
 */
public final class Trigger extends Handle {
  Trigger(Blueprint blueprint, String name) {
    super(blueprint, Directory.Kind.TRIGGER, name);
  }
}
