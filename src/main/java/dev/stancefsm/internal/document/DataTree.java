package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file's data without its formatting. {@link Editor} applies each edit to this too, and refuses a
 * change of the text that does not load as the same data.
 */
final class DataTree {
  private final Shape shape;
  private final boolean takesList;
  private @Nullable String text;
  private @Nullable List<DataTree> items;
  private @Nullable Map<String, DataTree> entries;

  private DataTree(Shape shape, boolean takesList) {
    this.shape = shape;
    this.takesList = takesList;
  }

  /** Returns null if the loader refuses the file. */
  static @Nullable DataTree read(Source source, Shape top) {
    Problems problems = new Problems();
    Document read = Documents.read(source.name(), new KeptFiles(List.of(source)), problems);
    return read == null || problems.hasErrors()
        ? null
        : new DataTree(top, false).set(Editor.valueOf(read.root()));
  }

  private DataTree set(Object value) {
    text = null;
    items = null;
    entries = null;
    if (value instanceof List<?> || (takesList && !value.equals(Edit.NOTHING))) {
      List<DataTree> list = list();
      for (Object item : value instanceof List<?> all ? all : List.of(value)) {
        list.add(new DataTree(shape, false).set(item));
      }
    } else if (value instanceof Map<?, ?> map) {
      entries = new HashMap<>();
      map.forEach((key, each) -> child(new KeyPath.Step(key.toString(), 0)).set(each));
    } else if (value instanceof String scalar) {
      // A block scalar ends in a line break that nobody typed.
      text = scalar.stripTrailing();
    }
    return this;
  }

  private List<DataTree> list() {
    items = items == null ? new ArrayList<>() : items;
    return items;
  }

  private Map<String, DataTree> map() {
    entries = entries == null ? new HashMap<>() : entries;
    return entries;
  }

  private String keyOf(String written) {
    return shape.keys().isEmpty() ? written : written.toLowerCase(Locale.ROOT);
  }

  private DataTree child(KeyPath.Step step) {
    String written = step.key();
    if (written == null) {
      if (step.index() >= list().size()) {
        throw EditRefused.missing();
      }
      return list().get(step.index());
    } else if (takesList) {
      return only().child(step);
    }
    String key = keyOf(written);
    Shape.Key row = shape.key(key);
    Shape under = shape.under(key) == Shape.MACHINE ? Shape.FILE : shape.under(key);
    return map().computeIfAbsent(key, unused -> new DataTree(under, row != null && row.list()));
  }

  /** A path may pass through a list's one value without naming it. */
  private DataTree only() {
    if (list().isEmpty()) {
      list().add(new DataTree(shape, false));
    }
    return list().get(0);
  }

  private DataTree at(KeyPath path) {
    DataTree data = this;
    for (KeyPath.Step step : path.steps()) {
      data = data.child(step);
    }
    return data;
  }

  private DataTree mapAt(KeyPath path) {
    DataTree data = at(path);
    return data.takesList ? data.only() : data;
  }

  void apply(Edit edit) {
    if (edit instanceof Edit.Set set) {
      at(set.path()).set(set.value());
    } else if (edit instanceof Edit.Insert insert) {
      DataTree list = at(insert.list());
      list.add(insert.index(), new DataTree(list.shape, false).set(insert.value()));
    } else if (edit instanceof Edit.Remove remove) {
      remove(remove.path());
    } else if (edit instanceof Edit.Rename rename) {
      mapAt(rename.path().parent()).put(rename.key(), remove(rename.path()));
    } else if (edit instanceof Edit.Move move) {
      KeyPath.Step step = move.path().last();
      String key = step.key();
      DataTree into = key == null ? at(move.into()) : mapAt(move.into());
      if (key != null) {
        into.put(key, remove(move.path()));
      } else {
        boolean shifts = move.into().equals(move.path().parent()) && step.index() < move.index();
        into.add(move.index() - (shifts ? 1 : 0), remove(move.path()));
      }
    }
  }

  private void add(int index, DataTree item) {
    list().add(Math.min(index, list().size()), item);
  }

  private void put(String key, DataTree value) {
    if (map().put(keyOf(key), value) != null) {
      throw new EditRefused("Nothing was changed, since '" + key + "' is there already.");
    }
  }

  private DataTree remove(KeyPath path) {
    DataTree value = at(path);
    String key = path.last().key();
    if (key == null) {
      at(path.parent()).list().remove(path.last().index());
    } else {
      DataTree holder = mapAt(path.parent());
      holder.map().remove(holder.keyOf(key));
    }
    return value;
  }

  /**
   * Returns what is equal for equal data. JSON spells an empty state as a map, and YAML need not.
   */
  Object plain() {
    if (entries != null && !entries.isEmpty()) {
      Map<String, Object> map = new HashMap<>();
      entries.forEach((key, value) -> map.put(key, value.plain()));
      return map;
    }
    return items != null
        ? items.stream().map(DataTree::plain).toList()
        : text != null ? text : Edit.NOTHING;
  }
}
