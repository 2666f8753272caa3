package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;

/** A file or a template, as something to extend. Compared by identity. */
final class Base {
  /** What a file says of itself as a machine, and so not of a state that it serves as. */
  private static final List<String> FILE_ONLY =
      List.of("machine", "format", "$schema", "formerly", "tick_rate", "templates", "variants");

  final String name;

  /** A template's name where it is declared, or the empty start of a file. */
  final Span declaration;

  final boolean isFile;

  final Node.Mapping written;

  /** The names in its {@code extends}. */
  final List<Node.Scalar> links;

  /** Its other keys. */
  final Node.Mapping body;

  private Base(String name, Span declaration, boolean isFile, Node.Mapping written) throws Refusal {
    this.name = name;
    this.declaration = declaration;
    this.isFile = isFile;
    this.written = written;
    this.links = links(written, isFile);
    this.body = written.without(List.of("extends"));
  }

  static Base file(Node.Mapping root) throws Refusal {
    Source source = root.position().source();
    return new Base(source.name(), new Span(source.at(0), 0), true, root);
  }

  static Base template(Node.Entry entry) throws Refusal {
    Node value = entry.value();
    if (value instanceof Node.Scalar || value instanceof Node.Sequence) {
      throw new Refusal(
          Code.BAD_VALUE,
          value.span(),
          "a template is written as keys with values, as a state is",
          "Give it keys such as 'params' and 'states', each with a colon and a space after it.");
    }
    Node.Mapping written =
        value instanceof Node.Mapping map ? map : new Node.Mapping(List.of(), value.position());
    return new Base(entry.key().text(), entry.key().span(), false, written);
  }

  Source source() {
    return declaration.start().source();
  }

  /** Returns the keys that it gives to a state. */
  Node.Mapping asState() {
    return isFile ? body.without(FILE_ONLY) : body;
  }

  /** Returns the names in the {@code extends} of a file, a template or a state. */
  static List<Node.Scalar> links(Node.Mapping written, boolean isFile) throws Refusal {
    List<Node.Scalar> links = new ArrayList<>();
    boolean found = false;
    for (Node.Entry entry : written.entries()) {
      if (!entry.is("extends")) {
        continue;
      } else if (found) {
        throw new Refusal(
            Code.DUPLICATE_KEY,
            entry.key().span(),
            "'extends' is written twice",
            "List the bases under one, as in 'extends: [a.yaml, b.yaml]'.");
      } else if (entry.value() instanceof Node.Empty) {
        throw needsName(Code.MISSING_VALUE, entry.key().span(), isFile);
      }
      found = true;
      for (Node item : Node.itemsOf(entry.value())) {
        if (!(item instanceof Node.Scalar name) || name.text().trim().isEmpty()) {
          boolean inList = entry.value() instanceof Node.Sequence;
          throw needsName(Code.BAD_VALUE, inList ? item.span() : entry.key().span(), isFile);
        } else if (isFile || !Overlay.isInherited(name)) {
          links.add(name);
        }
      }
    }
    return links;
  }

  private static Refusal needsName(Code code, Span at, boolean isFile) {
    return new Refusal(
        code,
        at,
        "'extends' needs the name of one "
            + (isFile ? "file" : "template or file")
            + ", or a list of them",
        isFile
            ? "Write it as in 'extends: base.yaml' or 'extends: [a.yaml, b.yaml]'."
            : "Write it as in 'extends: attack' or 'extends: [attack, parts/armored.yaml]'.");
  }
}
