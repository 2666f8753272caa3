package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a tree of states, and checks what can be told from each state alone. */
final class StateReader {
  private final Formulas formulas;
  private final Problems problems;
  private final DeclarationReader declarations;
  private int states;
  private boolean pastLimit;

  StateReader(Formulas formulas, Problems problems) {
    this.formulas = formulas;
    this.problems = problems;
    this.declarations = new DeclarationReader(formulas, problems);
  }

  /** Returns null if there are too many states or names, or too many levels of states. */
  Syntax.@Nullable State root(Node.Scalar name, Fields file) {
    Node given = file.node("states");
    if (given instanceof Node.Empty
        || (given instanceof Node.Mapping map && map.entries().isEmpty())) {
      file.report(
          Code.MISSING_VALUE,
          "states",
          "'states' has no states",
          "Give each state an indented line of its own, with a colon after its name.");
    }
    Syntax.State root = state(name, file, 0, false);
    return pastLimit || declarations.isPastLimit() ? null : root;
  }

  private Syntax.State state(Node.Scalar name, Fields fields, int level, boolean isLayer) {
    Syntax.Declarations declared = declarations.read(fields, name.position());
    List<Node.Entry> exclusive = fields.named("states");
    List<Node.Entry> layers = fields.named("layers");
    if (!exclusive.isEmpty() && !layers.isEmpty()) {
      fields.report(
          Code.NOT_ALLOWED,
          "layers",
          "a state cannot have both 'states' and 'layers'",
          "Move the states into a layer of their own.");
    }
    boolean layered = exclusive.isEmpty() && !layers.isEmpty();
    List<Syntax.State> children = new ArrayList<>();
    addChildren(exclusive, level + 1, false, children);
    addChildren(layers, level + 1, true, children);
    Node.Scalar initial = fields.scalar("initial");
    if (initial != null && exclusive.isEmpty()) {
      if (fields.isSound()) {
        fields.report(
            Code.NOT_ALLOWED,
            "initial",
            "'initial' needs 'states' beside it",
            "Put 'initial: Name' on the parent of the state that comes first.");
      }
      initial = null;
    }
    String barred = isLayer ? "a layer" : !children.isEmpty() ? "a state with children" : null;
    Syntax.History history = history(fields);
    boolean instant = leafFlag(fields, "instant", level == 0 ? "the whole machine" : barred);
    boolean isFinal = leafFlag(fields, "final", barred);
    boolean tickOnEnter = fields.isOn("tick_on_enter");
    List<String> tags = labels(fields, "tags");
    List<String> formerly = labels(fields, "formerly");
    String description = fields.text("description");
    List<Syntax.Transition> transitions = new ArrayList<>();
    for (Node item : fields.items("transitions")) {
      transitions.add(transition(item));
    }
    return new Syntax.State(
        name,
        declared,
        layered,
        history,
        instant,
        isFinal,
        tickOnEnter,
        formulas.expression(fields.scalar("paused")),
        formulas.expression(fields.scalar("time_scale")),
        tags,
        formerly,
        description,
        initial,
        List.copyOf(children),
        actions(fields, "enter"),
        actions(fields, "exit"),
        actions(fields, "tick"),
        actions(fields, "frame"),
        List.copyOf(transitions));
  }

  private void addChildren(
      List<Node.Entry> entries, int level, boolean areLayers, List<Syntax.State> children) {
    for (Node.Entry entry : entries) {
      String name = entry.key().text();
      Span at = entry.key().span();
      if (pastLimit) {
        return;
      } else if (++states > Limits.STATES || level > Limits.STATE_LEVELS) {
        pastLimit = true;
        String limit =
            level > Limits.STATE_LEVELS
                ? Limits.STATE_LEVELS + " levels of states"
                : Limits.STATES + " states";
        problems.add(
            Code.LIMIT,
            at,
            "the definition has more than " + limit,
            "Split it into several machines.");
        return;
      }
      if (name.trim().isEmpty() || name.contains(".") || name.equals("previous")) {
        problems.add(
            Code.BAD_NAME,
            at,
            "a state cannot be called " + Words.quote(name),
            "A state's name is any text without a dot, except 'previous'.");
      }
      Fields fields = new Fields(entry.value(), "a state", Shape.STATE.keys(), problems);
      children.add(state(entry.key(), fields, level, areLayers));
    }
  }

  /**
   * Reads a flag that only a childless state may have. {@code barred} says what this is instead.
   */
  private static boolean leafFlag(Fields fields, String key, @Nullable String barred) {
    boolean on = fields.isOn(key);
    if (on && barred != null) {
      fields.report(
          Code.NOT_ALLOWED,
          key,
          barred + " cannot be " + key,
          "Put '" + key + "' on a childless state inside it.");
    }
    return on && barred == null;
  }

  private static Syntax.History history(Fields fields) {
    Node.Scalar written = fields.scalar("history");
    if (written != null) {
      for (Syntax.History history : Syntax.History.values()) {
        if (history.name().equals(written.text().trim().toUpperCase(Locale.ROOT))) {
          return history;
        }
      }
      fields.refuse("history", written, "Write none, shallow or deep.");
    }
    return Syntax.History.NONE;
  }

  private Syntax.Transition transition(Node node) {
    int errorsBefore = problems.errorCount();
    Fields fields = new Fields(node, "a transition", Shape.TRANSITION.keys(), problems);
    List<Node.Scalar> to = fields.scalars("to");
    if (fields.has("to") && fields.items("to").isEmpty()) {
      fields.report(
          Code.MISSING_VALUE, "to", "'to' has no value", "Name the target state, or remove 'to'.");
    } else if (!fields.has("to")
        && (fields.has("via") || fields.items("do").isEmpty())
        && fields.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          node.span(),
          "this transition has no 'to'",
          "Name its target with 'to', or give it actions with 'do'. Only the first line of a transition starts with '-'.");
    } else if (to.size() > 1 && !fields.has("via") && fields.isSound()) {
      fields.report(
          Code.BAD_TARGET,
          "to",
          "several targets need a switcher to pick among them",
          "Name one with 'via', or write a transition for each target. To pick at random, give each a 'weight'.");
    }
    Formula via = formulas.expression(fields.scalar("via"));
    Formula after = formulas.expression(fields.scalar("after"));
    Formula when = formulas.expression(fields.scalar("when"));
    Formula weight = formulas.expression(fields.scalar("weight"));
    List<Node.Scalar> on = fields.scalars("on");
    if (fields.has("on") && fields.items("on").isEmpty()) {
      fields.report(
          Code.MISSING_VALUE, "on", "'on' has no value", "Name a trigger, or remove 'on'.");
    }
    List<Node.Scalar> each = fields.scalars("each");
    if (fields.has("each") && fields.items("each").isEmpty()) {
      fields.report(
          Code.MISSING_VALUE, "each", "'each' has no value", "Name a tag, or remove 'each'.");
    }
    boolean sound = problems.errorCount() == errorsBefore;
    return new Syntax.Transition(
        List.copyOf(each),
        List.copyOf(to),
        List.copyOf(on),
        weight,
        via,
        after,
        when,
        actions(fields, "do"),
        fields.isOn("reenter"),
        fields.text("description"),
        sound,
        each.isEmpty() ? 0 : length(node),
        node.position());
  }

  private static int length(Node node) {
    int length = node instanceof Node.Scalar value ? value.text().length() + 8 : 0;
    for (Node.Entry entry : Node.entriesOf(node)) {
      length += length(entry.value());
    }
    for (Node item : node instanceof Node.Sequence list ? list.items() : List.<Node>of()) {
      length += length(item);
    }
    return length;
  }

  private List<Statement> actions(Fields fields, String key) {
    List<Statement> actions = new ArrayList<>();
    for (Node item : fields.items(key)) {
      Statement statement = null;
      if (isConditional(item)) {
        statement = conditional(item);
      } else {
        for (Node.Scalar source : Fields.scalars(List.of(item), key, problems)) {
          statement = formulas.statement(source);
        }
      }
      if (statement != null) {
        actions.add(statement);
      }
    }
    return List.copyOf(actions);
  }

  private static boolean isConditional(Node item) {
    for (Node.Entry entry : Node.entriesOf(item)) {
      if (Shape.ACTION.keys().contains(entry.keyword()) || entry.is("if")) {
        return true;
      }
    }
    return false;
  }

  private Statement conditional(Node node) {
    Fields fields = new Fields(node, "a conditional action", Shape.ACTION.keys(), problems);
    if (fields.isSound() && !(fields.has("when") && fields.has("do"))) {
      problems.add(
          Code.MISSING_VALUE,
          node.span(),
          "this conditional action has no " + (fields.has("when") ? "'do'" : "'when'"),
          "Write it as {when: test, do: actions}, perhaps with 'else'. Only its first line starts with '-'.");
    }
    return new Statement.If(
        formulas.expression(fields.scalar("when")),
        actions(fields, "do"),
        actions(fields, "else"),
        node.position());
  }

  private List<String> labels(Fields fields, String key) {
    Set<String> texts = new LinkedHashSet<>();
    for (Node.Scalar label : fields.scalars(key)) {
      texts.add(label.text());
      Position at = label.position();
      if (at.source().text().startsWith(label.text(), at.offset())) {
        checkUnquoted(label.text(), label.span());
      }
    }
    return List.copyOf(texts);
  }

  /** Any text is a label, so punctuation that was meant for YAML would pass as part of one. */
  private void checkUnquoted(String label, Span at) {
    if (label.contains(",")) {
      problems.add(
          Code.BAD_VALUE,
          at,
          "without brackets, " + Words.quote(label) + " is one name with a comma in it",
          "A list goes in brackets: [a, b]. If it really is one name, quote it.");
    } else if (label.charAt(0) >= '\u2018' && label.charAt(0) <= '\u201F') {
      problems.add(
          Code.BAD_VALUE,
          at,
          "YAML does not know curly quotes, so these would be part of the name",
          "Remove them, or retype them as straight quotes.");
    }
  }
}
