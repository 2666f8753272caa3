package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.StatePath;
import dev.stancefsm.internal.compile.text.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers what was laid over what, since {@code removed} deletes only what came before it. */
final class LayingOrder {
  /** Each file of the machine's own lineage, by its place there. */
  private final Map<Source, Integer> machine = new HashMap<>();

  /** Each use, and each file that serves as a state, in the order of laying. */
  private final Map<Object, Integer> states = new HashMap<>();

  void addMachine(List<Lineage.Layer> layers) {
    for (Lineage.Layer layer : layers) {
      machine.put(layer.base().source(), machine.size());
    }
  }

  void addState(List<Lineage.Layer> layers) {
    for (Lineage.Layer layer : layers) {
      states.put(layer.giver(), states.size());
      if (layer.base().isFile) {
        states.putIfAbsent(layer.base().source(), states.size());
      }
    }
  }

  /**
   * Returns whether a value comes from a base of whatever wrote a {@code removed}: it is written in
   * one, or in a template that one uses.
   *
   * @param parent the names on the way from the root to the removed state's parent
   */
  boolean isBefore(Position value, Position removal, List<String> parent) {
    Position at = value;
    while (fileRank(at.source()) >= fileRank(removal.source())) {
      Use use = at.use();
      if (use == null) {
        return false;
      } else if (isUnder(use, removal.use()) && encloses(use.state(), parent)) {
        return true;
      }
      at = use.link();
    }
    return true;
  }

  /**
   * A file that serves as a state lies under all of the machine's. An override is over them all.
   */
  private int fileRank(Source source) {
    Integer own = machine.get(source);
    Integer served = states.get(source);
    return own != null ? own : served != null ? served - states.size() : Integer.MAX_VALUE;
  }

  /** An inner state's bases lie under all that the outer states and the files say of it. */
  private boolean isUnder(Use use, @Nullable Use other) {
    if (other == null || use.state().level() != other.state().level()) {
      return other == null || use.state().level() > other.state().level();
    }
    return states.getOrDefault(use, 0) < states.getOrDefault(other, 0);
  }

  private static boolean encloses(StatePath state, List<String> path) {
    for (StatePath part = state; part != null && part.level() > 0; part = part.parent()) {
      if (part.level() > path.size() || !part.name().equals(path.get(part.level() - 1))) {
        return false;
      }
    }
    return true;
  }
}
