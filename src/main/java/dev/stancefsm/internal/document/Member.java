package dev.stancefsm.internal.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a map or an item of a list on its way into a file, spelt for either style. Its lines
 * start at the margin and end in LF.
 *
 * @param key null for an item
 * @param block with the comments above and inside it, and an item's dash
 * @param comments those that {@code flow} lacks
 */
record Member(@Nullable String key, String block, String flow, List<String> comments) {
  boolean fitsALine() {
    return comments.isEmpty() && !block.contains("\n");
  }
}
