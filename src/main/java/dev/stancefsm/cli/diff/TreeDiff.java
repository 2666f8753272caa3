package dev.stancefsm.cli.diff;

import dev.stancefsm.internal.compile.expand.Variants;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.trace.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists what differs between two definitions that are written out in full. */
public final class TreeDiff {
  private static final Set<String> IGNORED = Set.of("$schema", "format", "extends", "templates");

  private final Style style;
  private final List<String> lines = new ArrayList<>();

  private TreeDiff(Style style) {
    this.style = style;
  }

  /** Returns a heading for each key that differs, and below it what went and what came. */
  public static List<String> lines(Node old, Node edited, Style style) {
    TreeDiff diff = new TreeDiff(style);
    diff.state("", old, edited);
    return diff.lines;
  }

  /** Does the same for the rows of their variants. */
  public static List<String> ofVariants(Variants old, Variants edited, Style style) {
    TreeDiff diff = new TreeDiff(style);
    diff.compare(
        "variants",
        old.rows().keySet().stream().sorted().toList(),
        edited.rows().keySet().stream().sorted().toList());
    old.rows().keySet().stream()
        .filter(edited::has)
        .forEach(
            row ->
                diff.compare("variant " + Words.plain(row), cells(old, row), cells(edited, row)));
    return diff.lines;
  }

  /** Returns the params that a row gives. */
  public static List<String> cells(Variants variants, String row) {
    return variants.params(row).stream()
        .map(cell -> cell.key().text() + ": " + text(cell.value()))
        .sorted()
        .toList();
  }

  private void state(String path, @Nullable Node old, @Nullable Node edited) {
    Map<String, Node> before = entries(old, Node.Entry::keyword);
    Map<String, Node> after = entries(edited, Node.Entry::keyword);
    Set<String> keys = new LinkedHashSet<>(before.keySet());
    keys.addAll(after.keySet());
    keys.removeAll(IGNORED);
    for (String key : keys) {
      String heading = path.isEmpty() ? key : path + ": " + key;
      if (key.equals("states") || key.equals("layers")) {
        Map<String, Node> olds = entries(before.get(key), entry -> entry.key().text());
        Map<String, Node> news = entries(after.get(key), entry -> entry.key().text());
        compare(heading, List.copyOf(olds.keySet()), List.copyOf(news.keySet()));
        olds.keySet().stream()
            .filter(news::containsKey)
            .forEach(
                name ->
                    state(
                        path.isEmpty() ? name : path + "." + name, olds.get(name), news.get(name)));
      } else {
        compare(heading, items(key, before.get(key)), items(key, after.get(key)));
      }
    }
  }

  private static Map<String, Node> entries(@Nullable Node map, Function<Node.Entry, String> keys) {
    Map<String, Node> entries = new LinkedHashMap<>();
    Node.entriesOf(map).forEach(entry -> entries.put(keys.apply(entry), entry.value()));
    return entries;
  }

  private static List<String> items(String key, @Nullable Node value) {
    if (!Shape.FILE.under(key).declares() || key.equals("triggers")) {
      return Node.itemsOf(value).stream().map(TreeDiff::text).toList();
    }
    // Timers read their starts in order. The order of other names means nothing.
    List<String> items =
        Node.entriesOf(value).stream()
            .map(entry -> entry.key().text() + ": " + text(entry.value()))
            .toList();
    return key.equals("timers") ? items : items.stream().sorted().toList();
  }

  private static boolean isFormats(Node.Entry entry) {
    return Shape.TRANSITION.keys().contains(entry.keyword())
        || Shape.TIMER.keys().contains(entry.keyword());
  }

  /** Spells a value so that layout makes no difference. */
  private static String text(Node node) {
    if (node instanceof Node.Mapping map) {
      List<String> order = List.of("to", "on", "after", "when");
      return YamlWriter.braces(
          map.entries().stream()
              .sorted(
                  Comparator.<Node.Entry>comparingInt(
                          entry -> order.indexOf(entry.keyword()) & Integer.MAX_VALUE)
                      .thenComparing(Node.Entry::keyword))
              .map(
                  entry ->
                      (isFormats(entry) ? entry.keyword() : entry.key().text())
                          + ": "
                          + text(entry.value()))
              .toList());
    } else if (node instanceof Node.Sequence list) {
      List<String> items = list.items().stream().map(TreeDiff::text).toList();
      return items.size() == 1 ? items.get(0) : "[" + String.join(", ", items) + "]";
    }
    return node instanceof Node.Scalar scalar
        ? scalar.text().strip().replaceAll("\\s*\\R\\s*", " ")
        : "{}";
  }

  /** Walks two lists together, and keeps each item that is next in both. */
  private void compare(String heading, List<String> old, List<String> edited) {
    if (old.equals(edited)) {
      return;
    }
    lines.add("  " + style.bold(heading));
    List<String> coming = new ArrayList<>(edited);
    List<String> gone = new ArrayList<>();
    for (String item : old) {
      int place = coming.indexOf(item);
      if (place < 0) {
        gone.add(item);
      } else {
        add(gone, coming.subList(0, place));
        coming.remove(0);
      }
    }
    add(gone, coming);
  }

  private void add(List<String> gone, List<String> come) {
    gone.forEach(item -> lines.add(style.bad("    - " + item)));
    come.forEach(item -> lines.add(style.good("    + " + item)));
    gone.clear();
    come.clear();
  }
}
