package dev.stancefsm.cli.edit;

import dev.stancefsm.cli.diff.TreeDiff;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.expand.Link;
import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Use;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.document.Splice;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.tools.debugger.Declined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A machine in the middle of one edit: its files with the changes so far, and where each part of it
 * is written.
 */
final class PendingEdit {
  final String file;
  final Map<String, String> changed = new HashMap<>();

  private final Folder folder;
  private @Nullable Compilation compiled;

  /** Begins an edit of a machine that has no errors. */
  PendingEdit(Folder folder, String file) throws Declined {
    this.folder = folder;
    this.file = file;
    if (compiled().model() == null) {
      throw new Declined("The text has an error. Mend that first.");
    }
  }

  Compilation compiled() {
    compiled =
        compiled != null
            ? compiled
            : Compiler.compile(file, folder.opener(changed), Map.of(), null);
    return compiled;
  }

  /** Returns the machine, unless the changes so far have given it an error. */
  Model model() throws Declined {
    Model machine = compiled().model();
    if (machine == null) {
      throw Declined.of(compiled().problems());
    }
    return machine;
  }

  StateDef state(String path) throws Declined {
    return model().states().stream()
        .filter(state -> state.path().equals(path))
        .findFirst()
        .orElseThrow(() -> new Declined("There is no state " + Words.quote(path) + " now."));
  }

  private Node tree() {
    return Objects.requireNonNull(compiled().tree()).root();
  }

  /** Returns what the machine has at a path once it is written out, or null. */
  @Nullable Node find(KeyPath path) {
    Node node = tree();
    Shape shape = Shape.FILE;
    for (KeyPath.Step step : path.steps()) {
      String key = step.key();
      Node next =
          key == null && step.index() < Node.itemsOf(node).size()
              ? Node.itemsOf(node).get(step.index())
              : null;
      for (Node.Entry entry : key == null ? List.<Node.Entry>of() : Node.entriesOf(node)) {
        next =
            (shape.keys().isEmpty() ? entry.key().text() : entry.keyword()).equals(key)
                ? entry.value()
                : next;
      }
      shape = key == null ? shape : shape.under(key);
      node = next;
    }
    return node;
  }

  static String fileOf(Position place) {
    return Folder.idOf(place.file());
  }

  boolean isOwn(Position place) {
    return place.use() == null && fileOf(place).equals(file);
  }

  /** Names the template or the file that something comes from; empty text for the machine's own. */
  String from(Position place) {
    Use use = place.use();
    String name = folder.nameOf(fileOf(place));
    if (use != null && !Disk.hasExtension(use.base()) && !Sheet.hasExtension(name)) {
      return "the template " + use.base() + (fileOf(place).equals(file) ? "" : " in " + name);
    }
    return isOwn(place) ? "" : name;
  }

  /** Returns where a state is first declared, under all that is laid over it. */
  Position declaration(StateDef state) {
    Position place = state.position();
    for (int depth = 0; depth < compiled().restated().size(); depth++) {
      Position name = place.written();
      Link under =
          compiled().restated().stream()
              .filter(link -> link.name().start().equals(name))
              .findFirst()
              .orElse(null);
      if (under == null) {
        break;
      }
      place = under.target().start();
    }
    return place;
  }

  /** Names what a state comes from, which a mere override of it does not change. */
  String from(StateDef state) {
    Position first = declaration(state);
    boolean isOverride = !first.equals(state.position().written());
    return state.isRoot()
        ? ""
        : isOverride && isOwn(first) ? "a template" : from(isOverride ? first : state.position());
  }

  private Source source(String id) throws Declined {
    return new Source(id, changed.containsKey(id) ? changed.get(id) : folder.text(id));
  }

  /** Returns what one file itself has at a path, or null. */
  @Nullable Node written(String id, KeyPath path) throws Declined {
    return new Editor(new ParseTree(source(id)), Shape.FILE).find(path);
  }

  /** Returns the path of a value or an item in the file that has it. */
  KeyPath pathOf(Node node) throws Declined {
    ParseTree tree = new ParseTree(source(fileOf(node.position())));
    KeyPath path = tree.pathTo(node.position().offset());
    // A map in block style starts where its first key does.
    boolean isAtKey =
        node instanceof Node.Mapping map
            && !map.entries().isEmpty()
            && map.entries().get(0).key().position().offset() == node.position().offset();
    return isAtKey ? path.parent() : path;
  }

  KeyPath pathOfKey(Position key) throws Declined {
    return new ParseTree(source(fileOf(key))).pathTo(key.offset());
  }

  void apply(String id, Edit edit) throws Declined {
    put(id, Editor.apply(source(id), Shape.FILE, List.of(edit)).text());
  }

  void splice(String id, List<Splice> splices) throws Declined {
    put(id, Splice.apply(source(id).text(), splices));
  }

  void put(String id, String text) throws Declined {
    folder.requireWritable(id);
    changed.put(id, text);
    compiled = null;
  }

  /** Returns the table that has a row at a place. */
  Table tableAt(Position place) {
    return compiled().tables().stream()
        .filter(table -> table.sheet.source() == place.source())
        .findFirst()
        .orElseThrow();
  }

  /** Removes a key or an item, and then each thing around it that is left saying nothing. */
  void remove(String id, KeyPath path) throws Declined {
    apply(id, new Edit.Remove(path));
    tidy(id, path.parent());
  }

  void tidy(String id, KeyPath from) throws Declined {
    for (KeyPath path = from;
        !path.steps().isEmpty() && compiled().tree() != null;
        path = path.parent()) {
      Node rest = written(id, path);
      List<Node> items = rest instanceof Node.Mapping ? List.of() : Node.itemsOf(rest);
      if (rest == null
          || !Node.entriesOf(rest).isEmpty()
          || !items.stream()
              .allMatch(
                  item -> item instanceof Node.Scalar word && word.text().equals("inherited"))) {
        return;
      }
      String text = source(id).text();
      Node before = tree();
      apply(id, new Edit.Remove(path));
      if (compiled().tree() == null || !TreeDiff.lines(before, tree(), Style.PLAIN).isEmpty()) {
        put(id, text);
        if (rest instanceof Node.Mapping) {
          apply(id, new Edit.Set(path, Edit.NOTHING));
        }
        return;
      }
    }
  }
}
