package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** What a file is, judged by its keys, since an editor opens all sorts of YAML and JSON. */
enum FileKind {
  DEFINITION,
  SCENARIOS,
  MANIFEST,
  FOREIGN;

  private static final Set<Slot> MAPS =
      EnumSet.of(
          Slot.STATES,
          Slot.TEMPLATES,
          Slot.PARAMS,
          Slot.VARS,
          Slot.TIMERS,
          Slot.CONDITIONS,
          Slot.VALUES,
          Slot.TRANSITION,
          Slot.SCENARIO,
          Slot.STATE);
  private static final List<String> TELLING = List.of("states", "layers", "machine", "tick_rate");

  /**
   * Keys that many other formats have too, and that make a library only with no stranger beside
   * them.
   */
  private static final List<String> COMMON =
      List.of(
          "templates",
          "params",
          "vars",
          "triggers",
          "timers",
          "conditions",
          "values",
          "transitions",
          "enter",
          "exit",
          "tick");

  /** Keys so usual elsewhere that no number of them tells anything. */
  private static final List<String> USUAL = List.of("vars", "values", "description");

  /**
   * Judges a file.
   *
   * @param presumed whether it was Stance's a moment ago, and so is perhaps only half typed
   */
  static FileKind of(Sketch sketch, boolean presumed) {
    return of(sketch, presumed, base -> true, () -> true);
  }

  /**
   * Judges a file by the files around it, where its own keys tell too little.
   *
   * @param isOurBase asked if it has only its bases to go by, as a tsconfig.json may too
   * @param isLibrary asked if it has only the likes of {@code vars}, as Ansible's files may too
   */
  static FileKind of(
      Sketch sketch, boolean presumed, Predicate<String> isOurBase, BooleanSupplier isLibrary) {
    Node root = sketch.root;
    if (ManifestReader.isManifest(root)) {
      return MANIFEST;
    }
    FileKind kind =
        Disk.isScenarios(sketch.source.name()) || root.under("scenarios") != null
            ? SCENARIOS
            : DEFINITION;
    int fitting = 0;
    boolean unusual = false;
    int strange = kind == DEFINITION && root.under("machine") instanceof Node.Mapping ? 2 : 0;
    for (Spot spot : Spot.all(root, kind.top())) {
      String word = spot.scalar().text().toLowerCase(Locale.ROOT);
      if (!spot.isKey()) {
        strange +=
            MAPS.contains(spot.slot())
                    && !List.of("removed", "inherited").contains(word)
                    && !word.startsWith("*")
                ? 1
                : 0;
      } else if (spot.slot().keys.contains(word)) {
        fitting++;
        unusual |= !USUAL.contains(word);
      } else if (spot.slot() == Slot.CONSTANT
          || spot.slot() == Slot.BASE
          || !spot.slot().keys.isEmpty()) {
        strange += word.equals("<<") || Spelling.nearest(word, spot.slot().keys) != null ? 0 : 1;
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

  /** Returns the slot of the whole file. */
  Slot top() {
    return this == DEFINITION ? Slot.FILE : this == SCENARIOS ? Slot.SCENARIO_FILE : Slot.TEXT;
  }
}
