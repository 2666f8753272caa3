// Bindings.java is written by 'stance generate', which will undo any edit.
package dev.stancefsm.docs.knight;

import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import java.util.List;

/** What the machines need from the game. The class of their context implements it. */
public interface Bindings {
  /** Every machine's file, for Loader.loadAll where a folder cannot be listed. */
  List<String> FILES = List.of("knight.yaml");

  /** Calls these methods. Include it in another registry to add sensors or more names. */
  Registry<Bindings> REGISTRY = buildRegistry();

  /** The predicate grounded, in knight.yaml. */
  boolean grounded();

  /** The action impulse, in knight.yaml. */
  void impulse(double speed);

  private static Registry<Bindings> buildRegistry() {
    Registry.Builder<Bindings> names = Registry.builder();
    names.predicate("grounded", Bindings::grounded);
    names.action("impulse", List.of(Type.NUMBER), (game, args) -> game.impulse(args.number(0)));
    return names.build();
  }
}
