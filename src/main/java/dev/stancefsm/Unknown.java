package dev.stancefsm;

import dev.stancefsm.internal.model.StateDef;
import dev.stancefsm.internal.runtime.Blueprint;
import dev.stancefsm.internal.runtime.Directory;
import dev.stancefsm.internal.text.Spelling;
import dev.stancefsm.internal.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The errors for names that a game asks for and a definition lacks. */
final class Unknown {
  private Unknown() {}

  static IllegalArgumentException part(Blueprint blueprint, Directory.Kind kind, String name) {
    return name(blueprint, kind.id(), name, blueprint.directory().names(kind));
  }

  static IllegalArgumentException state(Blueprint blueprint, String reference) {
    List<String> paths = new ArrayList<>();
    for (StateDef state : blueprint.machine().index().endingIn(reference)) {
      paths.add(state.path());
    }
    if (paths.isEmpty()) {
      return name(blueprint, "state", reference, blueprint.machine().index().names());
    }
    return new IllegalArgumentException(
        Words.quote(reference)
            + " could mean several states. Write one of: "
            + Words.list(paths)
            + ".");
  }

  static IllegalArgumentException name(
      Blueprint blueprint, String kind, String name, Iterable<String> known) {
    return new IllegalArgumentException(
        "machine "
            + Words.quote(blueprint.machine().name())
            + " has no "
            + kind
            + " "
            + Words.quote(name)
            + ". "
            + Spelling.suggest(name, known, "It has: " + Words.list(known) + "."));
  }
}
