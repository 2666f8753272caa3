package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.expand.Expander;
import dev.stancefsm.internal.compile.expand.Expansion;
import dev.stancefsm.internal.compile.expand.Variants;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.resolve.Resolver;
import dev.stancefsm.internal.compile.syntax.MachineReader;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a definition's files to its model. It reports problems, and never throws them.
 */
public final class Compiler {
  /** Stands for the file's name in a problem with a param that was given in code. */
  static final String OVERRIDES = "(overridden param)";

  private Compiler() {}

  /**
   * Compiles a file, with those that it extends.
   *
   * @param params values that replace the file's, as a file would spell them
   * @param game what the game provides, or null to infer it from the file
   */
  public static Compilation compile(
      String file, FileOpener files, Map<String, String> params, @Nullable Catalog game) {
    Problems problems = new Problems();
    List<Node.Entry> entries = entries(params);
    Document written = Documents.read(file, files, problems);
    return blame(compile(written, files, entries, game, problems), written, entries);
  }

  /** Compiles again the text that a model was made from, touching no file. */
  public static Compilation compile(Origin origin, @Nullable Catalog game) {
    Compilation own = compile(origin.file(), origin.files(), origin.overrides(), game);
    Model machine = own.model();
    return machine == null || !machine.variants().rows().containsKey(origin.variant())
        ? own
        : own.as(variant(machine, origin.variant(), entries(origin.overrides()), game));
  }

  /**
   * Compiles a row of a machine's variants, with params over it. No file or sheet is read again.
   */
  public static Compilation variant(
      Model machine, String row, List<Node.Entry> params, @Nullable Catalog game) {
    Variants all = machine.variants();
    Document tree =
        new Document(Objects.requireNonNull(all.tree()).root(), machine.origin().sources());
    List<Node.Entry> laid = new ArrayList<>(all.params(row));
    laid.addAll(params);
    return resolve(
        Expansion.unchanged(tree, false),
        all,
        laid,
        new Origin(tree.sources(), texts(params), row),
        game,
        new Problems());
  }

  /** Does the same with the machine's own overrides. */
  public static Compilation variant(Model machine, String row, @Nullable Catalog game) {
    return variant(machine, row, entries(machine.origin().overrides()), game);
  }

  public static List<Node.Entry> entries(Map<String, String> params) {
    List<Node.Entry> entries = new ArrayList<>();
    for (Map.Entry<String, String> param : params.entrySet()) {
      entries.add(
          new Node.Entry(
              Node.Scalar.of(OVERRIDES, param.getKey()),
              Node.Scalar.of(OVERRIDES, param.getValue())));
    }
    return entries;
  }

  /** Compiles a tree that has been read, such as a machine inside a scenario file. */
  public static Compilation compile(
      Document written, FileOpener files, List<Node.Entry> params, @Nullable Catalog game) {
    return blame(compile(written, files, params, game, new Problems()), written, params);
  }

  /** Moves each error that only an override causes from the file, which is not at fault, to it. */
  private static Compilation blame(
      Compilation all, @Nullable Document written, List<Node.Entry> overrides) {
    if (overrides.isEmpty() || all.model() != null || written == null || all.tree() == null) {
      return all;
    }
    FileOpener files = new KeptFiles(all.tree().sources());
    List<Finding> findings = new ArrayList<>(all.findings());
    List<Node.Entry> kept = new ArrayList<>(overrides);
    Set<String> before = errorPlaces(all, overrides);
    while (!kept.isEmpty() && !before.isEmpty()) {
      Node.Entry override = kept.remove(kept.size() - 1);
      Set<String> after =
          errorPlaces(compile(written, files, kept, all.game(), new Problems()), overrides);
      boolean said = false;
      for (Finding finding : all.findings()) {
        Position at = finding.span().start();
        if (finding.code().severity() == Severity.ERROR
            && before.contains(at.toString())
            && !after.contains(at.toString())
            && findings.remove(finding)
            && !said) {
          said = true;
          String message =
              "with this value for "
                  + Words.quote(override.key().text())
                  + ", "
                  + finding.message()
                  + " ("
                  + Words.plain(at.toString())
                  + ")";
          findings.add(
              0, new Finding(finding.code(), override.value().span(), message, finding.remedy()));
        }
      }
      before = after;
    }
    return all.with(all.resolved(), findings);
  }

  /**
   * Returns the places of the errors in the files. They are read anew each time, so text is
   * compared.
   */
  private static Set<String> errorPlaces(Compilation compilation, List<Node.Entry> overrides) {
    Set<String> places = new HashSet<>();
    for (Finding finding : compilation.findings()) {
      Position at = finding.span().start();
      if (finding.code().severity() == Severity.ERROR
          && overrides.stream()
              .noneMatch(each -> covers(each.key(), at) || covers(each.value(), at))) {
        places.add(at.toString());
      }
    }
    return places;
  }

  private static boolean covers(Node node, Position at) {
    return node.position().source() == at.source()
        && node.position().offset() <= at.offset()
        && at.offset() <= node.span().end();
  }

  private static Compilation compile(
      @Nullable Document written,
      FileOpener files,
      List<Node.Entry> params,
      @Nullable Catalog game,
      Problems problems) {
    Expansion expansion =
        written == null ? null : Expander.expand(written, files, params, problems);
    if (expansion == null) {
      return new Compilation(
          written,
          null,
          game,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          false,
          problems.findings());
    }
    Origin origin = new Origin(expansion.tree().sources(), texts(params));
    Compilation own = resolve(expansion, expansion.variants(), params, origin, game, problems);
    Model machine = own.model();
    if (machine == null || machine.pinned().isEmpty()) {
      return own;
    }
    // A cell was read as its param's type, so only one that decides a target or a tag can be wrong.
    Set<List<String>> tried = new HashSet<>(Set.of(List.of()));
    machine
        .variants()
        .rows()
        .forEach(
            (row, cells) -> {
              List<String> deciding = new ArrayList<>();
              cells.stream()
                  .filter(cell -> machine.pinned().contains(cell.key().text()))
                  .forEach(
                      cell ->
                          deciding.add(
                              cell.key().text() + " " + ((Node.Scalar) cell.value()).text()));
              if (!problems.isFull() && tried.add(deciding)) {
                variant(machine, row, params, game).findings().forEach(problems::add);
              }
            });
    return own.with(machine, problems.findings());
  }

  private static Compilation resolve(
      Expansion expansion,
      Variants variants,
      List<Node.Entry> params,
      Origin origin,
      @Nullable Catalog game,
      Problems problems) {
    Document tree = expansion.tree();
    problems.within(tree.sources());
    Syntax syntax = MachineReader.read(tree.root(), origin.file(), params, problems);
    Resolver resolver =
        syntax == null ? null : new Resolver(syntax, expansion.removed(), game, problems);
    Model model = resolver == null ? null : resolver.resolve(origin, variants);
    if (expansion.unusedTemplates() != null) {
      checkAlone(expansion.unusedTemplates(), problems);
    }
    return new Compilation(
        tree,
        model,
        game,
        resolver == null ? List.of() : resolver.references(),
        expansion.links(),
        expansion.restated(),
        expansion.tables(),
        expansion.isLibrary(),
        problems.findings());
  }

  /** With no state to give their names a meaning, only the spelling of templates can be checked. */
  private static void checkAlone(Node templates, Problems problems) {
    Problems found = new Problems();
    MachineReader.read(templates, "", List.of(), found);
    for (Finding finding : found.findings()) {
      if (Compilation.isWrongAnywhere(finding)) {
        problems.add(finding);
      }
    }
  }

  private static Map<String, String> texts(List<Node.Entry> params) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Node.Entry param : params) {
      if (param.value() instanceof Node.Scalar value) {
        texts.put(param.key().text(), value.text());
      }
    }
    return Collections.unmodifiableMap(texts);
  }
}
