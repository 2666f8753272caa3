package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import java.util.ArrayList;
import java.util.List;

/** The errors for names that a game asks for and a definition lacks. */
final class UnknownName {
  private UnknownName() {}

  static IllegalArgumentException part(Executable executable, Cell.Kind kind, String name) {
    for (ParamDef param :
        kind == Cell.Kind.PARAM ? executable.model().params() : List.<ParamDef>of()) {
      if (param.name().equals(name)) {
        return new IllegalArgumentException(
            "param "
                + Words.quote(name)
                + " is text, which a definition's machines share; use Definition.withParams");
      }
    }
    return name(executable, kind.noun, name, executable.nameIndex().names(kind));
  }

  static IllegalArgumentException state(Executable executable, String reference) {
    List<String> paths = new ArrayList<>();
    for (StateDef state : executable.model().index().endingIn(reference)) {
      paths.add(state.path());
    }
    if (paths.isEmpty()) {
      return name(executable, "state", reference, executable.model().index().names());
    }
    return new IllegalArgumentException(
        Words.quote(reference)
            + " could mean several states. Write one of: "
            + Words.list(paths)
            + ".");
  }

  static IllegalArgumentException name(
      Executable executable, String kind, String name, Iterable<String> known) {
    return new IllegalArgumentException(
        "machine "
            + Words.quote(executable.model().name())
            + " has no "
            + kind
            + " "
            + Words.quote(name)
            + ". "
            + Spelling.suggest(name, known, "It has: " + Words.list(known) + "."));
  }

  /** Returns the place of a word among those that a cell lists. */
  static int place(Cell cell, String word) {
    int place = cell.words().indexOf(word);
    if (place < 0) {
      throw new IllegalArgumentException(
          cell.kind().noun
              + " "
              + Words.quote(cell.name())
              + " does not list the word "
              + Words.quote(word)
              + ". "
              + Spelling.suggest(
                  word, cell.words(), "It lists: " + Words.list(cell.words()) + "."));
    }
    return place;
  }
}
