package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.SheetEditor;
import dev.stancefsm.internal.tools.debugger.Declined;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes the values and lists of one state. What comes from a base or a template is changed there
 * if {@code editsBase}, or else only in this machine's state.
 */
record FieldEdits(PendingEdit draft, StateDef state, boolean editsBase) {
  private static final String INHERITED = "inherited";

  /** Gives an address a value, or removes it for null. */
  void set(List<Object> address, @Nullable Object value) throws Declined {
    KeyPath path = Forms.pathOf(state, address);
    int item = firstIndex(address);
    if (item >= 0 && !editsBase) {
      own(Forms.pathOf(state, address.subList(0, item)), (Integer) address.get(item));
    }
    Node old = draft.find(path);
    Node holder =
        item >= 0
            ? draft.find(Forms.pathOf(state, address.subList(0, item + 1)))
            : old instanceof Node.Empty ? null : old;
    if (holder != null && Sheet.hasExtension(holder.position().file()) && editsBase) {
      setCell(holder, value);
      return;
    }
    boolean isWritten = holder != null && (editsBase || draft.isOwn(holder.position()));
    String file = holder != null && isWritten ? PendingEdit.fileOf(holder.position()) : draft.file;
    KeyPath written = path;
    if (holder != null
        && isWritten
        && (item >= 0 || holder instanceof Node.Scalar || !file.equals(draft.file))) {
      List<KeyPath.Step> steps = new ArrayList<>(draft.pathOf(holder).steps());
      steps.addAll(
          path.steps()
              .subList(
                  path.steps().size() - (item < 0 ? 0 : address.size() - item - 1),
                  path.steps().size()));
      written = new KeyPath(steps);
    }
    if (value != null) {
      draft.apply(file, new Edit.Set(written, value));
    } else if (old != null && !isWritten) {
      throw new Declined(
          "A machine can give this another value, but only its base can do without it.");
    } else if (old != null) {
      draft.remove(file, written);
    }
  }

  private static int firstIndex(List<Object> address) {
    return address.indexOf(
        address.stream().filter(Integer.class::isInstance).findFirst().orElse(-1));
  }

  private void setCell(Node cell, @Nullable Object value) throws Declined {
    Table table = draft.tableAt(cell.position());
    int at = cell.position().offset();
    Sheet.Row row =
        table.sheet.rows().stream()
            .filter(each -> each.start() <= at && at <= each.end())
            .findFirst()
            .orElseThrow();
    int column =
        (int) row.cells().stream().filter(each -> each.position().offset() <= at).count() - 1;
    Node.Scalar whole = row.cell(column);
    String text = value == null ? "" : value.toString();
    // A cell of tags holds several values.
    boolean isPart = cell.span().end() - at < whole.end() - whole.position().offset();
    text = isPart ? withPart(whole, (Node.Scalar) cell, text) : text;
    draft.splice(
        PendingEdit.fileOf(cell.position()),
        List.of(SheetEditor.set(table.sheet, row, column, text)));
  }

  /** Returns a cell's text with one of its values replaced, which may be spelled inside others. */
  private static String withPart(Node.Scalar whole, Node.Scalar part, String value)
      throws Declined {
    String text = whole.text();
    for (int at = text.indexOf(part.text()); at >= 0; at = text.indexOf(part.text(), at + 1)) {
      if (whole.positionOf(at).offset() == part.position().offset()) {
        return (text.substring(0, at) + value + text.substring(at + part.text().length())).strip();
      }
    }
    throw new Declined("Change this in the sheet itself.");
  }

  /** Adds an item to the end of a list. One that is inherited keeps what it had. */
  void add(List<Object> address, Object value) throws Declined {
    KeyPath path = Forms.pathOf(state, address);
    int item = firstIndex(address);
    String key = address.get(address.size() - 1).toString();
    if (item >= 0) {
      if (!editsBase) {
        own(Forms.pathOf(state, address.subList(0, item)), (Integer) address.get(item));
      }
      Node holder = Objects.requireNonNull(draft.find(path.parent()));
      append(PendingEdit.fileOf(holder.position()), draft.pathOf(holder).key(key), value, false);
    } else if (key.equals("triggers")
        && draft.written(draft.file, path) instanceof Node.Mapping
        && value instanceof String name) {
      draft.apply(draft.file, new Edit.Set(path.key(name), Edit.NOTHING));
    } else {
      append(draft.file, path, value, !isJoined(path) && !Node.itemsOf(draft.find(path)).isEmpty());
    }
  }

  private void append(String file, KeyPath list, Object value, boolean inherits) throws Declined {
    Node own = draft.written(file, list);
    boolean isNew = own == null || own instanceof Node.Empty;
    if (isNew && inherits) {
      draft.apply(file, new Edit.Set(list, List.of(INHERITED, value)));
    } else {
      boolean isAlone = isNew && value instanceof String && !isJoined(list);
      draft.apply(
          file, isAlone ? new Edit.Set(list, value) : new Edit.Insert(list, Edit.LAST, value));
    }
  }

  private static boolean isJoined(KeyPath list) {
    return List.of("tags", "triggers").contains(String.valueOf(list.last().key()));
  }

  /** Moves a transition to the place that another has. */
  void move(int from, int to) throws Declined {
    KeyPath list = KeyPath.of(state).key("transitions");
    if (Math.min(from, to) < 0 || Math.max(from, to) >= Node.itemsOf(draft.find(list)).size()) {
      throw new Declined("It cannot move further.");
    } else if (!editsBase) {
      own(list, from);
      own(list, to);
    }
    Node moved = Objects.requireNonNull(draft.find(list.item(from)));
    Node other = Objects.requireNonNull(draft.find(list.item(to)));
    KeyPath one = draft.pathOf(moved);
    KeyPath place = draft.pathOf(other);
    if (moved.position().source() != other.position().source()
        || !one.parent().equals(place.parent())) {
      throw new Declined(
          "These two are written in different places, so they can change places only here.");
    }
    draft.apply(
        PendingEdit.fileOf(moved.position()),
        new Edit.Move(one, one.parent(), place.last().index() + (to > from ? 1 : 0)));
  }

  /**
   * Makes an item this machine's own. Items have no names, so that takes writing out all that its
   * list inherits.
   */
  private void own(KeyPath list, int index) throws Declined {
    List<Node> all = Node.itemsOf(draft.find(list));
    if (index >= all.size()) {
      throw new Declined("That is no longer there.");
    } else if (draft.isOwn(all.get(index).position())) {
      return;
    } else if (isJoined(list)) {
      throw new Declined(
          "Tags and triggers are joined with a base's, so this can be changed only there.");
    }
    List<Node> own = Node.itemsOf(draft.written(draft.file, list));
    int marker =
        own.stream()
            .map(item -> item instanceof Node.Scalar word ? word.text() : "")
            .toList()
            .indexOf(INHERITED);
    int at = Math.max(0, marker);
    for (Node item : all.stream().filter(each -> !draft.isOwn(each.position())).toList()) {
      draft.apply(draft.file, new Edit.Insert(list, at++, Editor.valueOf(item)));
    }
    if (marker >= 0) {
      draft.apply(draft.file, new Edit.Remove(list.item(at)));
    }
  }
}
