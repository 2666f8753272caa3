package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.document.ParseTree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key or value of a {@link ParseTree}, with what belongs there.
 *
 * @param shape for a key, that of its map
 * @param trail the keys that lead here, ending in its own if it is a key; null at the top
 */
record KeyOrValue(Node.Scalar scalar, Shape shape, boolean isKey, @Nullable KeyChain trail) {
  /** One entry of a map in a shape, and the way to that map. */
  record KeyChain(@Nullable KeyChain outer, Node.Mapping map, Shape shape, Node.Entry entry) {}

  /** Lists the keys and values of a tree, in file order. */
  static List<KeyOrValue> all(Node root, Shape shape) {
    List<KeyOrValue> spots = new ArrayList<>();
    collect(root, shape, null, spots);
    return spots;
  }

  private static void collect(
      Node node, Shape shape, @Nullable KeyChain trail, List<KeyOrValue> spots) {
    if (node instanceof Node.Scalar scalar) {
      spots.add(new KeyOrValue(scalar, shape, false, trail));
    } else if (node instanceof Node.Mapping map) {
      for (Node.Entry entry : map.entries()) {
        KeyChain inner = new KeyChain(trail, map, shape, entry);
        spots.add(new KeyOrValue(entry.key(), shape, true, inner));
        collect(entry.value(), shape.under(entry), inner, spots);
      }
    } else {
      Node.itemsOf(node).forEach(item -> collect(item, shape, trail, spots));
    }
  }

  /** Returns the offset of its text, which follows any quote. */
  int start() {
    return scalar.position().offset() + (quote().isEmpty() ? 0 : 1);
  }

  String quote() {
    String written = scalar.span().text();
    return written.startsWith("'") || written.startsWith("\"") ? written.substring(0, 1) : "";
  }

  boolean holds(int offset) {
    return scalar.position().offset() <= offset && offset <= scalar.end();
  }

  /** Returns whether it is written in the language of expressions and actions. */
  boolean isFormula() {
    return shape == Shape.ANSWERS || (shape.isFormula() && !isKey);
  }

  /** Returns whether it lies under a key that the format lacks, and so was never read. */
  boolean isUnderUnknownKey() {
    for (KeyChain step = around(); step != null; step = step.outer()) {
      if (!step.shape().keys().isEmpty() && !step.shape().keys().contains(step.entry().keyword())) {
        return true;
      }
    }
    return false;
  }

  /** Returns the way to the map that it is a key of, or else to the value itself. */
  @Nullable KeyChain around() {
    return isKey && trail != null ? trail.outer() : trail;
  }

  /** Returns the template that it is in and the states that it is in, outermost first. */
  List<KeyChain> states() {
    List<KeyChain> states = new ArrayList<>();
    for (KeyChain step = around(); step != null; step = step.outer()) {
      if (step.shape() == Shape.STATES || step.shape() == Shape.TEMPLATES) {
        states.add(0, step);
      }
    }
    return states;
  }

  Node.@Nullable Entry template() {
    List<KeyChain> states = states();
    return !states.isEmpty() && states.get(0).shape() == Shape.TEMPLATES
        ? states.get(0).entry()
        : null;
  }
}
