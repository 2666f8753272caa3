package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.tools.debugger.Declined;
import dev.stancefsm.internal.tools.debugger.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of a state or a transition: all that it has once it is written out, and where each part
 * comes from.
 */
final class Forms {
  /**
   * One value.
   *
   * @param address the keys and indexes that lead to it from its state
   * @param from the template or the file that it comes from, or empty text
   * @param transition its id, if it is one
   */
  record Field(
      List<Object> address,
      String label,
      String text,
      String from,
      String help,
      @Nullable String transition) {}

  /**
   * Some fields. The kind is "keys", or else the "list", "names", "timers" or "transitions" at an
   * address.
   */
  record Section(
      String title, String kind, List<Object> address, String help, List<Field> fields) {}

  record Form(
      String state,
      @Nullable String transition,
      String title,
      String from,
      boolean isInitial,
      List<Section> sections) {}

  private final PendingEdit draft;
  private final StateDef state;
  private final List<Section> sections = new ArrayList<>();

  private Forms(PendingEdit draft, StateDef state) {
    this.draft = draft;
    this.state = state;
  }

  static Form ofState(PendingEdit draft, StateDef state) {
    Forms form = new Forms(draft, state);
    Shape shape = state.isRoot() ? Shape.FILE : Shape.STATE;
    List<String> declared = List.of("params", "triggers", "timers", "conditions", "vars", "values");
    List<String> does = List.of("transitions", "enter", "tick", "exit");
    Stream.of(
            state.isRoot() ? declared : does,
            state.isRoot() ? does : declared,
            List.of("frame", "tags"))
        .flatMap(List::stream)
        .forEach(key -> form.addSection(List.of(key), shape));
    List<String> own =
        state.isRoot()
            ? List.of("tick_rate")
            : state.isLeaf() ? List.of("final", "instant") : List.of("history");
    form.addKeys(
        "more",
        List.of(),
        shape,
        Stream.concat(
                own.stream(), Stream.of("paused", "time_scale", "tick_on_enter", "description"))
            .toList());
    boolean isInitial = !state.isRoot() && !state.isLayer() && state.parent().initial() == state;
    return new Form(state.path(), null, state.name(), draft.from(state), isInitial, form.sections);
  }

  static Form ofTransition(PendingEdit draft, TransitionDef transition) {
    StateDef source = transition.source();
    Forms form = new Forms(draft, source);
    List<Object> address = List.of("transitions", indexOf(draft, transition));
    form.addKeys("", address, Shape.TRANSITION, List.of("when", "after", "on", "to"));
    form.addSection(with(address, "do"), Shape.TRANSITION);
    form.addKeys(
        "more",
        address,
        Shape.TRANSITION,
        List.of("each", "weight", "via", "reenter", "description"));
    String title =
        (source.isRoot() ? "any state" : source.name()) + " \u2192 " + targets(transition);
    return new Form(
        source.path(),
        Views.key(transition),
        title,
        draft.from(transition.position()),
        false,
        form.sections);
  }

  /** Returns a transition's place in its state's list, in which one item may stand for several. */
  static int indexOf(PendingEdit draft, TransitionDef transition) {
    return Node.itemsOf(draft.find(KeyPath.of(transition.source()).key("transitions"))).stream()
        .map(Node::position)
        .toList()
        .indexOf(transition.position());
  }

  static KeyPath pathOf(StateDef state, List<Object> address) {
    KeyPath path = KeyPath.of(state);
    for (Object step : address) {
      path = step instanceof Integer index ? path.item(index) : path.key(step.toString());
    }
    return path;
  }

  private static List<Object> with(List<Object> address, Object... more) {
    return Stream.concat(address.stream(), Stream.of(more)).toList();
  }

  private static String help(Shape map, String key) {
    Shape.Key row = map.key(key);
    return row == null ? "" : row.description().replace("`", "");
  }

  private void addKeys(String title, List<Object> address, Shape shape, List<String> keys) {
    sections.add(
        new Section(
            title,
            "keys",
            address,
            "",
            keys.stream().map(key -> field(with(address, key), key, help(shape, key))).toList()));
  }

  private void addSection(List<Object> address, Shape map) {
    String key = address.get(address.size() - 1).toString();
    Node node = draft.find(pathOf(state, address));
    boolean isNames = map.under(key).declares() && !key.equals("triggers");
    List<Field> fields = new ArrayList<>();
    for (Node.Entry entry : isNames ? Node.entriesOf(node) : List.<Node.Entry>of()) {
      String name = entry.key().text();
      if (!key.equals("timers")) {
        fields.add(field(with(address, name), name, ""));
      }
      for (String part : key.equals("timers") ? Shape.TIMER.keys() : List.<String>of()) {
        if (entry.value().under(part) != null || List.of("start", "lasts").contains(part)) {
          fields.add(field(with(address, name, part), part, help(Shape.TIMER, part)));
        }
      }
    }
    for (int i = 0; !isNames && i < Node.itemsOf(node).size(); i++) {
      Position place = Node.itemsOf(node).get(i).position();
      TransitionDef first =
          state.transitions().stream()
              .filter(each -> key.equals("transitions") && each.position().equals(place))
              .findFirst()
              .orElse(null);
      Field item = field(with(address, i), "", "");
      fields.add(
          first == null
              ? item
              : new Field(item.address, words(first), item.text, item.from, "", Views.key(first)));
    }
    String kind =
        key.equals("timers") || key.equals("transitions") ? key : isNames ? "names" : "list";
    sections.add(new Section(key, kind, address, help(map, key), fields));
  }

  private static String words(TransitionDef transition) {
    TransitionDef.Each each = transition.each();
    return each != null ? "each " + each.tags() : targets(transition) + ExprText.cause(transition);
  }

  private static String targets(TransitionDef transition) {
    return transition.hasTarget() ? transition.writtenTargets() : "stay";
  }

  private Field field(List<Object> address, String label, String help) {
    Node node = draft.find(pathOf(state, address));
    if (node == null || node instanceof Node.Empty) {
      return new Field(address, label, "", "", help, null);
    }
    Node shown =
        node instanceof Node.Sequence list && !list.items().isEmpty() ? list.items().get(0) : node;
    return new Field(
        address,
        label,
        node instanceof Node.Scalar value ? value.text().strip() : YamlWriter.flow(node),
        draft.from(shown.position()),
        help,
        null);
  }

  /**
   * Reads what was typed in a field: a list or a map if it is in brackets, and otherwise just that
   * text.
   */
  static Object read(String typed, List<Object> address) throws Declined {
    String text = typed.strip();
    boolean isTrigger = address.contains("triggers") && text.contains(":") && !text.startsWith("{");
    if (!isTrigger && (!text.matches("(?s)[\\[{].*") || address.contains("description"))) {
      return text;
    }
    Source source = new Source("field.yaml", "value: " + (isTrigger ? "{" + text + "}" : text));
    Problems problems = new Problems();
    Document read = Documents.read(source.name(), new KeptFiles(List.of(source)), problems);
    Node value = read == null ? null : read.root().under("value");
    if (value == null || problems.hasErrors()) {
      throw Declined.of(problems.list());
    }
    return Editor.valueOf(value);
  }
}
