package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Node;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a definition's {@code variants}.
 *
 * @param rows the params that each gives, by their full names
 * @param tree the definition written out, for a row that has to be compiled; null with no sheet
 */
public record Variants(Map<String, List<Node.Entry>> rows, @Nullable Document tree) {
  public static final Variants NONE = new Variants(Map.of(), null);

  /** Returns whether there is a sheet, and it has a row or the name is empty. */
  public boolean has(String row) {
    return tree != null && (row.isEmpty() || rows.containsKey(row));
  }

  /** Returns the params of a row; none for the empty name, which is the file's own values. */
  public List<Node.Entry> params(String row) {
    return rows.getOrDefault(row, List.of());
  }
}
