package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.expand.Variants;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.BackendChoice;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the scenarios and rules of one file are played on: its machines, their variants, and other
 * params.
 */
final class Subjects {
  /** A machine to play, and what tells it from the others; empty if nothing has to. */
  record Subject(String label, Executable executable) {}

  /** One that {@code machine} names, with the variants of it that have been compiled. */
  private record Machine(Document written, Subject own, Map<String, Executable> variants) {}

  /** All that is known of each machine, with the file's params. */
  final List<Compilation> compiled = new ArrayList<>();

  private final FileOpener files;
  private final List<Finding> findings;
  private final List<Reference> references;
  private final @Nullable Catalog game;
  private final List<Node.Entry> paramsOfFile;
  private final List<Node.Scalar> variantsOfFile;
  private final List<Machine> machines = new ArrayList<>();
  private final boolean sound;

  /**
   * Compiles the machines.
   *
   * @param machineFile a definition to play instead of the file's own, or null
   * @param findings takes those of the definitions
   */
  Subjects(
      Fields file,
      Document document,
      @Nullable String machineFile,
      FileOpener files,
      Problems problems,
      List<Finding> findings,
      List<Reference> references) {
    this.files = files;
    this.findings = findings;
    this.references = references;
    List<Node> named = machineFile == null ? file.items("machine") : List.of(document.root());
    if (named.isEmpty() && (file.has("machine") || file.isSound())) {
      problems.add(
          Code.MISSING_VALUE,
          file.has("machine") ? file.positionOf("machine") : document.root().position(),
          "this file names no machine to play against",
          "Add 'machine: hero.yaml', with a path relative to this file.");
    }
    Catalog typed = GameTypes.read(file, problems);
    game = typed.values().isEmpty() && typed.actions().isEmpty() ? null : typed;
    paramsOfFile = file.named("params");
    variantsOfFile = variants(file);
    for (Node item : named) {
      Document written =
          machineFile != null
              ? Documents.read(machineFile, files, problems)
              : item instanceof Node.Scalar path
                  ? Documents.read(path, files, problems)
                  : new Document(item, document.sources());
      Compilation own =
          written == null
              ? null
              : noted(Compiler.compile(written, files, paramsOfFile, game), paramsOfFile);
      Model machine = own == null ? null : own.model();
      compiled.addAll(own == null ? List.of() : List.of(own));
      if (written != null && machine != null) {
        String label =
            named.size() == 1
                ? ""
                : item instanceof Node.Scalar path ? path.text() : machine.name();
        machines.add(
            new Machine(
                written, new Subject(label, Executable.withoutGame(machine)), new HashMap<>()));
      }
    }
    sound = !named.isEmpty() && machines.size() == named.size() && !problems.hasErrors();
  }

  private static List<Node.Scalar> variants(Fields fields) {
    if (fields.has("variants") && fields.items("variants").isEmpty()) {
      fields.report(
          Code.MISSING_VALUE,
          "variants",
          "'variants' has no value",
          "Name a row, list several, or write 'all'.");
    }
    // In brackets, 'all' is a row's name like any other.
    return fields.node("variants") instanceof Node.Scalar word
            && word.text().trim().equalsIgnoreCase("all")
        ? List.of(new Node.Scalar("", word.position(), word.end()))
        : fields.scalars("variants");
  }

  boolean areSound() {
    return sound;
  }

  /** Returns each machine with its file's own values. */
  List<Subject> own() {
    List<Subject> own = new ArrayList<>();
    machines.forEach(machine -> own.add(machine.own));
    return own;
  }

  /**
   * Returns those of a scenario or a rule; none after an error.
   *
   * @param saved the variant that its save names, if any
   */
  List<Subject> of(Fields item, @Nullable String saved, Problems problems) {
    List<Node.Scalar> named = item.has("variants") ? variants(item) : variantsOfFile;
    named.forEach(name -> check(name, problems));
    List<Node.Entry> own = item.named("params");
    List<Node.Entry> params = new ArrayList<>(paramsOfFile);
    params.removeIf(
        general -> own.stream().anyMatch(param -> param.key().text().equals(general.key().text())));
    params.addAll(own);
    List<Subject> subjects = new ArrayList<>();
    for (Machine machine : machines) {
      Executable shared = machine.own.executable;
      Model base =
          own.isEmpty()
              ? shared.model()
              : noted(Compiler.compile(machine.written, files, params, game), params).model();
      if (base == null) {
        return List.of();
      }
      for (String row : rows(base.variants(), named, saved)) {
        Executable executable =
            row.isEmpty() && own.isEmpty()
                ? shared
                : own.isEmpty() ? machine.variants.get(row) : null;
        Model model =
            executable != null || row.isEmpty()
                ? base
                : noted(Compiler.variant(base, row, params, game), List.of()).model();
        if (model == null) {
          return List.of();
        }
        executable = executable != null ? executable : sharing(model, shared);
        if (own.isEmpty()) {
          machine.variants.put(row, executable);
        }
        String label = machine.own.label;
        subjects.add(
            new Subject(label + (label.isEmpty() || row.isEmpty() ? "" : ", ") + row, executable));
      }
    }
    return subjects;
  }

  /** Among several machines, one with no variants counts as all of its own. */
  private static Set<String> rows(
      Variants variants, List<Node.Scalar> named, @Nullable String saved) {
    Set<String> rows = new LinkedHashSet<>();
    for (Node.Scalar name : named) {
      if (name.text().isEmpty()) {
        rows.addAll(variants.rows().isEmpty() ? Set.of("") : variants.rows().keySet());
      } else if (variants.has(name.text())) {
        rows.add(name.text());
      }
    }
    return !named.isEmpty() ? rows : Set.of(saved != null && variants.has(saved) ? saved : "");
  }

  private void check(Node.Scalar name, Problems problems) {
    Set<String> known = new LinkedHashSet<>();
    machines.forEach(
        machine -> known.addAll(machine.own.executable.model().variants().rows().keySet()));
    if (name.text().isEmpty() ? known.isEmpty() : !known.contains(name.text())) {
      problems.add(
          Code.UNKNOWN_NAME,
          name.span(),
          "the machine has no "
              + (name.text().isEmpty() ? "variants" : "variant " + Words.quote(name.text())),
          problems.suggest(
              name.text(),
              known,
              known.isEmpty()
                  ? "Name a sheet under its 'variants', or remove this key."
                  : "Its variants are: " + Words.list(known) + "."));
    }
  }

  /** Keeps a compilation's findings, and the names in the params that it was given. */
  private Compilation noted(Compilation compilation, List<Node.Entry> params) {
    findings.addAll(compilation.findings());
    for (Reference reference : params.isEmpty() ? List.<Reference>of() : compilation.references()) {
      if (params.stream()
          .anyMatch(
              param ->
                  Node.same(param.key(), reference.source())
                      || Node.same(param.value(), reference.source()))) {
        references.add(reference);
      }
    }
    return compilation;
  }

  /** Other params share one piece of code, unless they change the types of the game's names. */
  private static Executable sharing(Model machine, Executable shared) {
    return machine.gameNames().equals(shared.model().gameNames())
        ? new Executable(machine, shared.linkage(), null, BackendChoice.byDefault(), shared) {}
        : Executable.withoutGame(machine);
  }
}
