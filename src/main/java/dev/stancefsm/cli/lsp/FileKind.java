package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** What a file is, judged by its keys, since an editor opens all sorts of YAML and JSON. */
enum FileKind {
  DEFINITION,
  SCENARIOS,
  MANIFEST,
  FOREIGN;

  private static final List<String> TELLING = List.of("states", "layers", "machine", "tick_rate");

  /**
   * Keys that many other formats have too, and that make a library only with no stranger beside
   * them.
   */
  private static final List<String> COMMON =
      Shape.FILE.keys().stream()
          .filter(
              key ->
                  isMap(Shape.FILE.under(key))
                      || List.of(Shape.TRIGGERS, Shape.ACTION).contains(Shape.FILE.under(key)))
          .toList();

  /** Keys so usual elsewhere that no number of them tells anything. */
  private static final List<String> USUAL = List.of("vars", "values", "description");

  /**
   * Judges a file.
   *
   * @param presumed whether it was Stance's a moment ago, and so is perhaps only half typed
   */
  static FileKind of(ParseTree tree, boolean presumed) {
    return of(tree, presumed, base -> true, () -> true);
  }

  /**
   * Judges a file by the files around it, where its own keys tell too little.
   *
   * @param isOurBase asked if it has only its bases to go by, as a tsconfig.json may too
   * @param isLibrary asked if it has only the likes of {@code vars}, as Ansible's files may too
   */
  static FileKind of(
      ParseTree tree, boolean presumed, Predicate<String> isOurBase, BooleanSupplier isLibrary) {
    Node root = tree.root;
    if (Sheet.hasExtension(tree.source.name())) {
      return FOREIGN;
    } else if (ManifestReader.isManifest(root)) {
      return MANIFEST;
    }
    FileKind kind =
        Disk.isScenarios(tree.source.name())
                || root.under("scenarios") != null
                || (root.under("rules") != null && root.under("machine") != null)
            ? SCENARIOS
            : DEFINITION;
    int fitting = 0;
    boolean unusual = false;
    int strange = kind == DEFINITION && root.under("machine") instanceof Node.Mapping ? 2 : 0;
    for (KeyOrValue spot : KeyOrValue.all(root, kind.top())) {
      String word = spot.scalar().text().toLowerCase(Locale.ROOT);
      if (!spot.isKey()) {
        strange +=
            isMap(spot.shape())
                    && !List.of("removed", "inherited").contains(word)
                    && !word.startsWith("*")
                ? 1
                : 0;
      } else if (spot.shape().keys().contains(word)) {
        fitting++;
        unusual |= !USUAL.contains(word);
      } else if (spot.shape() == Shape.CONSTANT
          || spot.shape() == Shape.BASE
          || !spot.shape().keys().isEmpty()) {
        strange += word.equals("<<") || Spelling.nearest(word, spot.shape().keys()) != null ? 0 : 1;
      }
    }
    boolean named =
        root.under("$schema") instanceof Node.Scalar schema
            && schema.text().matches("(.*/)?(definition|scenario)\\.schema\\.json");
    boolean likely =
        kind == SCENARIOS
            ? root.under("machine") != null
            : hasAny(root, TELLING) || (strange == 0 && extendsFile(root, isOurBase));
    boolean possible = root.under("scenarios") != null || hasAny(root, COMMON);
    boolean telling = kind == SCENARIOS || (unusual && fitting > 1);
    return named
            || (likely && fitting >= strange)
            || (presumed && (fitting > 0 || strange < 2))
            || (possible && fitting > 3 * strange && (telling || isLibrary.getAsBoolean()))
        ? kind
        : FOREIGN;
  }

  /** Returns whether a single value makes no sense for a shape. */
  private static boolean isMap(Shape shape) {
    return shape.declares()
        ? shape != Shape.TRIGGERS && shape != Shape.FIELDS
        : List.of(Shape.TRANSITION, Shape.SCENARIO, Shape.RULE, Shape.STATE).contains(shape);
  }

  private static boolean hasAny(Node root, List<String> keys) {
    return keys.stream().anyMatch(key -> root.under(key) != null);
  }

  private static boolean extendsFile(Node root, Predicate<String> isOurBase) {
    return Node.itemsOf(root.under("extends")).stream()
        .anyMatch(
            base ->
                base instanceof Node.Scalar name
                    && Workspace.isData(name.text())
                    && isOurBase.test(name.text()));
  }

  /** Returns the shape of the whole file. */
  Shape top() {
    return this == DEFINITION ? Shape.FILE : this == SCENARIOS ? Shape.SCENARIO_FILE : Shape.TEXT;
  }
}
