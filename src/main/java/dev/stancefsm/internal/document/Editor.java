package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns edits into splices of one YAML or JSON text, which leave all else as it was: comments,
 * order, quotes, flow or block style, indentation and line ends.
 */
public final class Editor {
  /** The order in which a reader expects a state's keys, and so where a new one goes. */
  private static final List<String> STATE_ORDER =
      List.of(
          ("$schema format machine tick_rate description extends variants table formerly tags params vars triggers"
                  + " timers conditions values renamed templates history instant final tick_on_enter paused"
                  + " time_scale enter tick frame exit transitions initial states layers")
              .split(" "));

  /**
   * A value, and how far a path has led.
   *
   * @param holder the list or map that has it as the member with an index; null at the top
   * @param isSingle whether it is the one value of a key that takes a list too, seen as item 0
   */
  private record Place(
      Node node,
      Shape shape,
      @Nullable CollectionEditor holder,
      int index,
      int depth,
      boolean isSingle) {}

  private final ParseTree tree;
  private final Shape top;
  private final FileStyle style;

  /** Edits a file whose top has a shape. */
  public Editor(ParseTree tree, Shape top) {
    this.tree = tree;
    this.top = top;
    this.style = new FileStyle(tree);
  }

  /**
   * Makes edits, each in the result of the one before.
   *
   * @throws EditRefused if one cannot be made, or the loader would read any other change
   */
  public static Source apply(Source source, Shape top, List<Edit> edits) {
    Source result = source;
    for (Edit edit : edits) {
      List<Splice> splices = new Editor(new ParseTree(result), top).splices(edit);
      result = new Source(source.name(), Splice.apply(result.text(), splices));
    }
    return result;
  }

  /** Returns loaded data as an edit takes it. */
  public static Object valueOf(Node node) {
    if (node instanceof Node.Mapping map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      map.entries().forEach(entry -> entries.put(entry.key().text(), valueOf(entry.value())));
      return entries;
    } else if (node instanceof Node.Sequence list) {
      return list.items().stream().map(Editor::valueOf).toList();
    }
    return node instanceof Node.Scalar scalar ? scalar.text() : Edit.NOTHING;
  }

  /** Returns the value that is written at a path, or null if none is. */
  public @Nullable Node find(KeyPath path) {
    Place place = follow(path);
    return place.depth == path.steps().size() ? place.node : null;
  }

  /**
   * Returns the splices of an edit. They are checked, unless the loader refuses the file as it is.
   */
  public List<Splice> splices(Edit edit) {
    Source source = tree.source;
    List<Splice> splices = unchecked(edit);
    DataTree wanted = DataTree.read(source, top);
    if (wanted != null) {
      wanted.apply(edit);
      DataTree got =
          DataTree.read(new Source(source.name(), Splice.apply(source.text(), splices)), top);
      if (got == null || !got.plain().equals(wanted.plain())) {
        throw EditRefused.tangled();
      }
    }
    return splices;
  }

  /** Returns the splice that puts a comment on a line of its own above another. */
  public Splice comment(int line, String text) {
    int start = style.lineStart(tree.source.lineStart(line));
    return Splice.insert(
        start, style.margin(start) + (style.json ? "// " : "# ") + text + style.newline);
  }

  /** Spells text as a key or a value, for any place in this file. */
  public String spell(String text) {
    return style.key(text);
  }

  List<Splice> unchecked(Edit edit) {
    if (edit instanceof Edit.Set set) {
      return set(set.path(), set.value());
    } else if (edit instanceof Edit.Insert insert) {
      Node list = find(insert.list());
      Node neighbour = Node.itemsOf(list).stream().reduce((first, next) -> next).orElse(null);
      return add(insert.list(), insert.index(), style.item(insert.value(), neighbour));
    } else if (edit instanceof Edit.Remove remove) {
      return remove(whole(remove.path()), false);
    } else if (edit instanceof Edit.Rename rename) {
      Place place = whole(rename.path());
      Node.Scalar key = Objects.requireNonNull(place.holder).key(place.index);
      return List.of(style.replace(key, rename.key(), true, true));
    }
    return move((Edit.Move) edit);
  }

  private Place follow(KeyPath path) {
    Place place = new Place(tree.root, top, null, 0, 0, false);
    for (KeyPath.Step step : path.steps()) {
      Place next = step(place, step);
      if (next == null) {
        break;
      }
      place = next;
    }
    return place;
  }

  private @Nullable Place step(Place from, KeyPath.Step step) {
    String key = step.key();
    int depth = from.depth + 1;
    if (key == null && from.node instanceof Node.Sequence list) {
      int index = step.index();
      return index >= list.items().size()
          ? null
          : new Place(list.items().get(index), from.shape, members(from), index, depth, false);
    } else if (key == null) {
      return step.index() > 0 || from.node instanceof Node.Empty
          ? null
          : new Place(from.node, from.shape, from.holder, from.index, depth, true);
    }
    List<Node.Entry> entries = Node.entriesOf(from.node);
    for (int i = 0; i < entries.size(); i++) {
      Node.Entry entry = entries.get(i);
      if (from.shape.keys().isEmpty()
          ? tree.valueOf(entry.key()).equals(key)
          : entry.key().text().equalsIgnoreCase(key)) {
        return new Place(entry.value(), from.shape.under(entry), members(from), i, depth, false);
      }
    }
    return null;
  }

  private CollectionEditor members(Place place) {
    return new CollectionEditor(style, place.node, place.holder);
  }

  private Place whole(KeyPath path) {
    Place place = follow(path);
    if (place.depth < path.steps().size() || place.holder == null) {
      throw EditRefused.missing();
    }
    return place;
  }

  private List<Splice> set(KeyPath path, Object value) {
    Place place = follow(path);
    String key = path.last().key();
    if (place.depth < path.steps().size() && key != null) {
      return add(path.parent(), -1, style.entry(key, value));
    }
    CollectionEditor holder = Objects.requireNonNull(whole(path).holder);
    return place.node instanceof Node.Scalar old && value instanceof String text
        ? List.of(style.replace(old, text, holder.isFlow, false))
        : holder.setValue(place.index, value);
  }

  private List<Splice> remove(Place place, boolean withComments) {
    CollectionEditor holder = Objects.requireNonNull(place.holder);
    return place.isSingle
        ? holder.setValue(place.index, List.of())
        : holder.remove(place.index, withComments);
  }

  private List<Splice> move(Edit.Move move) {
    Place from = whole(move.path());
    CollectionEditor holder = Objects.requireNonNull(from.holder);
    if (move.into().startsWith(move.path())) {
      throw new EditRefused("Nothing can be moved into itself.");
    } else if (move.into().equals(move.path().parent())) {
      int index = Math.min(move.index(), holder.size());
      if (from.isSingle || index == from.index || index == from.index + 1) {
        return List.of();
      }
    }
    Member moved = from.isSingle ? holder.valueAsItem(from.index) : holder.cut(from.index);
    Node into = find(move.into());
    if (moved.key() == null && (into instanceof Node.Mapping || into instanceof Node.Scalar)) {
      return afterWidening(move.into(), moved, next -> next.move(move));
    }
    List<Splice> splices = new ArrayList<>(add(move.into(), move.index(), moved));
    splices.addAll(remove(from, true));
    return splices;
  }

  /**
   * Adds a member to the list or map at a path, making what is missing on the way.
   *
   * @param index below 0 for wherever its key is expected
   */
  private List<Splice> add(KeyPath path, int index, Member member) {
    Place place = follow(path);
    if (place.depth < path.steps().size()) {
      String key = path.last().key();
      if (key == null) {
        throw EditRefused.missing();
      }
      return add(path.parent(), -1, style.under(key, member));
    }
    CollectionEditor holder = place.holder;
    boolean fits =
        member.key() == null
            ? place.node instanceof Node.Sequence
            : place.node instanceof Node.Mapping;
    if (fits) {
      CollectionEditor members = members(place);
      return members.size() == 0 && holder != null && !holder.isFlow && !member.fitsALine()
          ? holder.fill(place.index, member)
          : members.add(index < 0 ? expectedIndex(place, member) : index, member);
    } else if (holder == null) {
      return List.of(style.first(member));
    } else if (place.node instanceof Node.Empty) {
      return holder.fill(place.index, member);
    }
    return afterWidening(path, member, next -> next.add(path, index, member));
  }

  /** Makes one value a list of one, or an alias a map that merges it, and then edits that. */
  private List<Splice> afterWidening(
      KeyPath path, Member joining, Function<Editor, List<Splice>> edit) {
    Place place = whole(path);
    String text = tree.source.text();
    String widened =
        Splice.apply(text, Objects.requireNonNull(place.holder).widen(place.index, joining));
    Editor next = new Editor(new ParseTree(new Source(tree.source.name(), widened)), top);
    Node wider = next.find(path);
    if (wider == null || wider.getClass() == place.node.getClass()) {
      throw EditRefused.tangled();
    }
    return List.of(Splice.between(text, Splice.apply(widened, edit.apply(next))));
  }

  /** A name goes last, and one of the format's keys after the last of those that precede it. */
  private static int expectedIndex(Place place, Member member) {
    boolean isState = place.shape == Shape.FILE || place.shape == Shape.STATE;
    List<String> order = isState ? STATE_ORDER : place.shape.keys();
    int rank = order.indexOf(String.valueOf(member.key()).toLowerCase(Locale.ROOT));
    List<Node.Entry> entries = Node.entriesOf(place.node);
    int index = entries.size();
    while (rank >= 0 && index > 0 && order.indexOf(entries.get(index - 1).keyword()) > rank) {
      index--;
    }
    return index;
  }
}
