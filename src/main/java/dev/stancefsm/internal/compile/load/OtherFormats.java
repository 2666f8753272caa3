package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises another tool's file, of which a syntax error would say nothing useful. */
final class OtherFormats {
  /** Only this many lines are looked at, which leaves room for a licence and imports. */
  private static final int OPENING = 100;

  private static final String FROM_XSTATE =
      "'entry' is 'enter', and 'on: {trigger: State}' is 'transitions: {on: trigger, to: State}'.";

  /** Each is how a line starts, what the file then is, and how its parts are written here. */
  private static final String[][] FORMATS = {
    {
      "(<[?!].*)?<(\\w+:)?scxml",
      "SCXML",
      "Each <state> goes under 'states', <onentry> is 'enter', and a <transition> has 'to', 'on' and 'when'."
    },
    {
      "%TAG !u!|--- !u!",
      "a Unity asset",
      "An Animator's parameters are 'vars' and 'triggers', its conditions 'when', and an exit time 'after'."
    },
    {
      "stateDiagram|```mermaid",
      "a Mermaid diagram",
      "'A --> B: go' is 'transitions: {to: B, when: go}' under A."
    },
    {
      "@startuml",
      "a PlantUML diagram",
      "'A --> B : go' is 'transitions: {to: B, when: go}' under A."
    },
    {"digraph\\b", "a Graphviz diagram", "'A -> B' is 'transitions: {to: B}' under A."},
    {
      "\\[gd_(scene|resource)", "a Godot resource", "An advance condition is a transition's 'when'."
    },
    {
      "(import|export|const|let|var|return|\\}).*([\"']@?xstate|[ .](create)?Machine[(<])|\\.?createMachine[(<]",
      "XState code",
      FROM_XSTATE
    }
  };

  private static final List<String> OURS =
      List.of(
          "states", "layers", "extends", "templates", "machine", "scenarios", "stance_manifest");

  private OtherFormats() {}

  /**
   * Refuses a file that is no good as it is, if it starts as another tool's does.
   *
   * @param root null if the file had errors
   */
  static void refuse(Source source, @Nullable Node root) throws Refusal {
    if (root instanceof Node.Mapping && isXState(root)) {
      throw refusal(root.position(), "an XState machine", FROM_XSTATE);
    } else if (root instanceof Node.Mapping
        && OURS.stream().anyMatch(key -> root.under(key) != null)) {
      return;
    }
    // One of our own files may quote another tool's, but only indented.
    boolean ours = false;
    for (int line = 1; line <= Math.min(source.lineCount(), OPENING); line++) {
      String written = source.line(line);
      String text = written.trim();
      ours |= OURS.stream().anyMatch(key -> written.startsWith(key + ":"));
      for (String[] format : FORMATS) {
        if (!ours && Pattern.compile(format[0]).matcher(text).lookingAt()) {
          throw refusal(
              source.at(source.lineStart(line) + written.indexOf(text)), format[1], format[2]);
        }
      }
    }
  }

  /** XState's JSON has an 'id' and states whose 'on' is a map. Either alone is a common slip. */
  private static boolean isXState(Node root) {
    return (root.under("id") != null || root.under("context") != null) && hasEvents(root);
  }

  private static boolean hasEvents(Node state) {
    return state.under("on") instanceof Node.Mapping
        || Node.entriesOf(state.under("states")).stream().anyMatch(each -> hasEvents(each.value()));
  }

  private static Refusal refusal(Position at, String what, String hint) {
    return new Refusal(
        Code.BAD_SYNTAX,
        at,
        "this is " + what + ", which Stance does not read",
        "Write the machine anew, starting with 'states:'. " + hint);
  }
}
