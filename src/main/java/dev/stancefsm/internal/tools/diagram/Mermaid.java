package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.tools.diagram.Chart.Arrow;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a machine as a Mermaid state diagram. */
public final class Mermaid {
  /** Mermaid draws no longer text, unless its {@code maxTextSize} is raised. */
  public static final int MAX_CHARACTERS = 50_000;

  /** Mermaid keeps its nodes by id in JavaScript objects, each of which has these already. */
  private static final Set<String> INHERITED =
      Set.of(
          "constructor",
          "hasOwnProperty",
          "isPrototypeOf",
          "propertyIsEnumerable",
          "toLocaleString",
          "toString",
          "valueOf");

  /** Names that can be their own ids. Made-up ids have an underscore, so the two never clash. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile(
          "(?i)(?!(?:as|end)$|acc(?:title|descr)|class|click|default|hide|href|note|root|scale"
              + "|state|style|divider|tb|bt|lr|rl|.*direction$)[a-z][a-z0-9]*");

  /** What Mermaid's parser, or the Markdown and HTML behind it, would not show as written. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "[^\\p{L}\\p{N} _.,()'=!+*/-]|^[ +*=-]| $|(?<![a-z0-9])_|_(?![a-z0-9])|(?<! )\\*|\\*(?! )"
              + "|(?<=direction) |\\.(?![0-9])|(?<=^[0-9]{1,9})\\)|(?<=-)-",
          Pattern.CASE_INSENSITIVE);

  private final Map<String, Integer> uses = new HashMap<>();
  private final StringBuilder out = new StringBuilder("stateDiagram-v2\n");

  /** By the id of a start dot, the box that it points at. */
  private final Map<String, Box> initials = new HashMap<>();

  private boolean dividesLayers = true;

  private Mermaid() {}

  public static String of(Model machine, Folding folding) {
    Mermaid mermaid = new Mermaid();
    machine.states().forEach(state -> mermaid.uses.merge(state.name(), 1, Integer::sum));
    return mermaid.write(Chart.withArrows(machine, folding));
  }

  private String write(Chart chart) {
    for (Arrow arrow : chart.arrows()) {
      if (arrow.from().kind() == Box.Kind.START) {
        initials.put(arrow.from().id(), arrow.to());
      }
      dividesLayers &= !isSealedInLayer(arrow.from(), chart) && !isSealedInLayer(arrow.to(), chart);
    }
    Box root = chart.root();
    // Mermaid allows regions, and has room for marks, only inside a state.
    if (root.state().isExclusive() && root.marks().isEmpty()) {
      contents(root, 1);
    } else {
      box(root, 1);
    }
    for (Arrow arrow : chart.arrows()) {
      if (arrow.from().kind() != Box.Kind.START) {
        String label =
            arrow.rows().stream()
                .map(row -> escape(row.numbered()))
                .collect(Collectors.joining("<br>"));
        line(
            1,
            id(arrow.from()) + " --> " + id(arrow.to()) + (label.isEmpty() ? "" : " : " + label));
      }
    }
    return out.toString();
  }

  /**
   * Mermaid can fail on an arrow at a group four levels deep whose border no arrow crosses. The
   * line between layers counts as a level, and a chart can do without it.
   */
  private static boolean isSealedInLayer(Box box, Chart chart) {
    StateDef outer = box.state();
    while (!outer.isRoot() && !outer.isLayer()) {
      outer = outer.parent();
    }
    return box.isGroup()
        && !box.isLayer()
        && outer.isLayer()
        && chart.arrows().stream()
            .allMatch(arrow -> box.encloses(arrow.from()) == box.encloses(arrow.to()));
  }

  private void contents(Box group, int depth) {
    boolean first = true;
    for (Box box : group.children()) {
      if (dividesLayers && group.state().isLayered() && !first) {
        line(depth, "--");
      }
      first = false;
      Box initial = initials.get(box.id());
      if (initial == null) {
        box(box, depth);
      } else {
        line(depth, "[*] --> " + id(initial));
      }
    }
  }

  private void box(Box box, int depth) {
    String title = box.heading();
    String declaration = "state \"" + escape(title) + "\" as " + id(box);
    if (box.isGroup()) {
      line(depth, (title.equals(id(box)) ? "state " + title : declaration) + " {");
      contents(box, depth + 1);
      line(depth, "}");
      return;
    }
    line(depth, title.equals(id(box)) && box.rows().isEmpty() ? title : declaration);
    box.rows().forEach(row -> line(depth, id(box) + " : " + escape(row.numbered())));
    if (box.isFinal() && !box.isLayer()) {
      line(depth, id(box) + " --> [*]");
    }
  }

  private String id(Box box) {
    if (box.kind() != Box.Kind.STATE) {
      return box.id();
    }
    String name = box.state().name();
    return uses.getOrDefault(name, 0) == 1
            && PLAIN_NAME.matcher(name).matches()
            && !INHERITED.contains(name)
        ? name
        : "s_" + box.state().id();
  }

  private static String escape(String text) {
    return UNSAFE.matcher(text).replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }

  private void line(int depth, String text) {
    out.append("  ".repeat(depth)).append(text).append('\n');
  }
}
