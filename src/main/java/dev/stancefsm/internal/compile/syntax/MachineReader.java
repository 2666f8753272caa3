package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the top level of a definition's tree. */
public final class MachineReader {
  private static final int DEFAULT_TICK_RATE = 60;
  private static final int FASTEST_TICK_RATE = 10_000;

  private MachineReader() {}

  /**
   * Reads a definition that has been expanded. Returns null if it is past a limit on states or
   * names; after any other error it returns what it could read.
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
    Fields file = new Fields(root, "a definition", Shape.FILE.keys(), problems);
    int tickRate = (int) file.whole("tick_rate", 1, FASTEST_TICK_RATE, DEFAULT_TICK_RATE);
    Formulas formulas = new Formulas(tickRate, problems);
    Node.Scalar name = file.scalar("machine");
    Position at = root.position();
    Node.Scalar rootName =
        new Node.Scalar(name == null ? stem(fileName) : name.text(), at, at.offset());
    Syntax.State state = new StateReader(formulas, problems).root(rootName, file);
    return state == null ? null : new Syntax(name != null, tickRate, state, overrides, formulas);
  }

  /** Returns a file's name without its folders and its last extension. */
  private static String stem(String file) {
    String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }
}
