package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.util.regex.Pattern;

/** Recognises another tool's file, of which a syntax error would say nothing useful. */
final class OtherFormats {
  /** Only this many lines are looked at, not counting comments and indented ones. */
  private static final int OPENING = 5;

  /** Each is how a line starts, what the file then is, and how its parts are written here. */
  private static final String[][] FORMATS = {
    {
      "(<\\?xml.*)?<scxml",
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
      "(import|export|const|let|var) .*(xstate|createMachine)|createMachine\\(",
      "XState code",
      "'entry' is 'enter', and 'on: {go: B}' is 'transitions: {on: go, to: B}'."
    }
  };

  private OtherFormats() {}

  /** Refuses a file that has already failed to read, if it starts as another tool's does. */
  static void refuse(Source source) throws Refusal {
    int seen = 0;
    for (int line = 1; line <= source.lineCount() && seen < OPENING; line++) {
      String text = source.line(line);
      if (text.isEmpty() || text.charAt(0) <= ' ' || text.charAt(0) == '#') {
        continue;
      }
      seen++;
      for (String[] format : FORMATS) {
        if (Pattern.compile(format[0]).matcher(text).lookingAt()) {
          throw new Refusal(
              Code.BAD_SYNTAX,
              source.at(source.lineStart(line)),
              "this is " + format[1] + ", which Stance does not read",
              "Write the machine anew, starting with 'states:'. " + format[2]);
        }
      }
    }
  }
}
