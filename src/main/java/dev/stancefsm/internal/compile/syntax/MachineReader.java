package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the top level of a definition's tree. */
public final class MachineReader {
  private static final int DEFAULT_TICK_RATE = 60;
  private static final int FASTEST_TICK_RATE = 10_000;

  private final Fields file;
  private final Problems problems;
  private final int tickRate;
  private final Formulas formulas;

  private MachineReader(Node root, Problems problems) {
    this.file = new Fields(root, "a definition", Keys.FILE, problems);
    this.problems = problems;
    this.tickRate = (int) file.whole("tick_rate", 1, FASTEST_TICK_RATE, DEFAULT_TICK_RATE);
    this.formulas = new Formulas(tickRate, problems);
  }

  /**
   * Reads a definition whose {@code extends} has been merged in. Returns null if it is past a limit
   * on states or names; after any other error it returns what it could read.
   *
   * @param fileName gives the machine its name if it has no {@code machine} key
   * @param overrides values that replace those of the params with their names
   */
  public static @Nullable Syntax read(
      Node root, String fileName, List<Node.Entry> overrides, Problems problems) {
    if (root instanceof Node.Empty
        || (root instanceof Node.Mapping map && map.entries().isEmpty())) {
      problems.add(
          Code.MISSING_VALUE,
          root.span(),
          "the definition is empty",
          "Start with 'states:' and an indented line for each state.");
    }
    return new MachineReader(root, problems).machine(root.position(), fileName, overrides);
  }

  private @Nullable Syntax machine(Position position, String fileName, List<Node.Entry> overrides) {
    if (declaresTooMuch(position)) {
      return null;
    }
    Node.Scalar name = file.scalar("machine");
    Map<String, Node.Entry> params = new LinkedHashMap<>();
    for (Node.Entry param : file.named("params")) {
      params.put(param.key().text(), param);
    }
    for (Node.Entry override : overrides) {
      override(params, override, position.file());
    }
    List<Syntax.Named> paramValues = constants(params.values(), params.keySet());
    List<Syntax.Named> vars = constants(file.named("vars"), params.keySet());
    List<Syntax.Timer> timers = new ArrayList<>();
    for (Node.Entry timer : file.named("timers")) {
      timers.add(timer(timer));
    }
    List<Syntax.Named> conditions = new ArrayList<>();
    for (Node.Entry condition : file.named("conditions")) {
      conditions.add(
          new Syntax.Named(
              condition.key(), formulas.expression(Fields.scalar(condition, false, problems))));
    }
    List<Syntax.Rename> renamed = new ArrayList<>();
    for (Node.Entry rename : file.named("renamed")) {
      Node.Scalar now = Fields.scalar(rename, false, problems);
      if (now != null) {
        renamed.add(new Syntax.Rename(rename.key(), now));
      }
    }
    Node.Scalar rootName =
        new Node.Scalar(name == null ? stem(fileName) : name.text(), position, position.offset());
    Syntax.State root = new StateReader(formulas, problems).root(rootName, file);
    return root == null
        ? null
        : new Syntax(
            name != null,
            tickRate,
            paramValues,
            vars,
            file.scalars("triggers"),
            timers,
            conditions,
            renamed,
            root);
  }

  private boolean declaresTooMuch(Position position) {
    int names = file.items("triggers").size();
    for (String key : List.of("params", "vars", "timers", "conditions")) {
      names += file.node(key) instanceof Node.Mapping map ? map.entries().size() : 0;
    }
    if (names > Limits.NAMES) {
      problems.add(
          Code.LIMIT,
          position,
          "there are more than " + Limits.NAMES + " params, vars, triggers, timers and conditions",
          "Split it into several machines.");
    }
    return names > Limits.NAMES;
  }

  private void override(Map<String, Node.Entry> params, Node.Entry override, String file) {
    String name = override.key().text();
    Node.Entry param = params.get(name);
    if (param == null) {
      problems.add(
          Code.UNKNOWN_NAME,
          override.key().span(),
          Words.quote(file) + " has no param " + Words.quote(name) + " to override",
          problems.suggest(
              name, params.keySet(), "The params are: " + Words.list(params.keySet()) + "."));
    } else {
      params.put(name, new Node.Entry(param.key(), override.value()));
    }
  }

  private List<Syntax.Named> constants(Collection<Node.Entry> entries, Set<String> params) {
    List<Syntax.Named> constants = new ArrayList<>();
    for (Node.Entry entry : entries) {
      Node.Scalar value = Fields.scalar(entry, true, problems);
      constants.add(
          new Syntax.Named(entry.key(), value == null ? null : formulas.constant(value, params)));
    }
    return constants;
  }

  private Syntax.Timer timer(Node.Entry entry) {
    Fields timer = new Fields(entry.value(), "a timer", Keys.TIMER, problems);
    if (!timer.has("lasts") && timer.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          entry.key().span(),
          "timer " + Words.quote(entry.key().text()) + " has no 'lasts'",
          "Say how long it runs, as in 'lasts: 0.1s'.");
    }
    return new Syntax.Timer(
        entry.key(),
        formulas.expression(timer.scalar("start")),
        formulas.expression(timer.scalar("lasts")));
  }

  /** Returns a file's name without its folders and its last extension. */
  private static String stem(String file) {
    String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }
}
