package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A definition written out in full.
 *
 * @param tree the machine, and every file that took part
 * @param unusedTemplates a definition whose states are the templates that no state extends, so that
 *     their keys can be checked; null if there are none
 * @param isLibrary whether it has no states, and so is meant to be a base
 * @param links each name in an {@code extends} that was followed
 * @param restated each name that is laid over the same name in a base
 * @param removed the name of each state that was deleted, with the word that did it
 */
public record Expansion(
    Document tree,
    @Nullable Node unusedTemplates,
    boolean isLibrary,
    List<Link> links,
    List<Link> restated,
    Map<String, Position> removed,
    List<Table> tables,
    Variants variants) {
  public static Expansion unchanged(Document tree, boolean isLibrary) {
    return new Expansion(
        tree, null, isLibrary, List.of(), List.of(), Map.of(), List.of(), Variants.NONE);
  }
}
