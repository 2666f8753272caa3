package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.document.ParseTree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.jspecify.annotations.Nullable;

/** The states, templates, names and scenarios of a file, nested as they are written. */
final class Outline {
  private final ParseTree tree;

  private Outline(ParseTree tree) {
    this.tree = tree;
  }

  static List<DocumentSymbol> of(AnalysedFile analysed) {
    return new Outline(analysed.tree).symbols(analysed.tree.root, analysed.kind.top());
  }

  /** Lists nested symbols for an editor that takes no nesting. */
  @SuppressWarnings("deprecation") // Such an editor knows only the older type.
  static Stream<SymbolInformation> flat(
      List<DocumentSymbol> symbols, String uri, @Nullable String outer) {
    return symbols.stream()
        .flatMap(
            each ->
                Stream.concat(
                    Stream.of(
                        new SymbolInformation(
                            each.getName(),
                            each.getKind(),
                            new Location(uri, each.getRange()),
                            outer)),
                    flat(each.getChildren(), uri, each.getName())));
  }

  private List<DocumentSymbol> symbols(Node node, Shape shape) {
    SymbolKind kind =
        switch (shape) {
          case STATES -> SymbolKind.Class;
          case TEMPLATES -> SymbolKind.Interface;
          case PARAMS -> SymbolKind.Constant;
          case VARS -> SymbolKind.Variable;
          case TRIGGERS -> SymbolKind.Event;
          case FIELDS -> SymbolKind.Field;
          case TIMERS -> SymbolKind.Property;
          case CONDITIONS -> SymbolKind.Boolean;
          case VALUES -> SymbolKind.Number;
          default -> null;
        };
    List<DocumentSymbol> symbols = new ArrayList<>();
    for (Node item : Node.itemsOf(node)) {
      if (shape == Shape.SCENARIO && item.under("name") instanceof Node.Scalar name) {
        add(name, SymbolKind.Method, item, item, List.of(), symbols);
      } else if (shape == Shape.TRIGGERS && item instanceof Node.Scalar name) {
        add(name, SymbolKind.Event, name, name, List.of(), symbols);
      }
      for (Node.Entry entry : Node.entriesOf(item)) {
        List<DocumentSymbol> inner = symbols(entry.value(), shape.under(entry));
        if (kind == null) {
          symbols.addAll(inner);
        } else {
          add(entry.key(), kind, entry.key(), entry.value(), inner, symbols);
        }
      }
    }
    return symbols;
  }

  private void add(
      Node.Scalar name,
      SymbolKind kind,
      Node first,
      Node last,
      List<DocumentSymbol> children,
      List<DocumentSymbol> into) {
    // Editors refuse a whole outline over one symbol with no name.
    if (!name.text().isBlank()) {
      Range whole =
          FileRange.range(
              tree.source, first.position().offset(), Math.max(name.end(), tree.end(last)));
      into.add(
          new DocumentSymbol(
              name.text().strip(),
              kind,
              whole,
              FileRange.range(tree.source, name.position().offset(), name.end()),
              null,
              children));
    }
  }
}
