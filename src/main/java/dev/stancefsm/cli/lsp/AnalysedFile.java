package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.expand.Link;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Severity;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file as {@code check} would see it now, with the names in it and in its bases. */
final class AnalysedFile implements FileOpener {
  /** Keeps a state that tries out a template apart from one that has the template's name. */
  private static final String TRIAL = " (template)";

  final String file;
  final ParseTree tree;
  final FileKind kind;
  final List<KeyOrValue> spots;
  final List<String> manifests;

  /** The game's names, or null if there is no sound manifest. */
  final @Nullable Catalog game;

  final FileStamps stamps;

  /** How many bytes were compiled, which tells how long that takes. */
  int weight;

  private final Workspace workspace;
  private final Map<String, Long> read = new HashMap<>();
  private final Map<String, String> identities = new HashMap<>();
  private final List<Reference> ofScenarios = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable Compilation compiled;

  /** A machine with no errors, whose warnings have not been asked for yet. */
  private @Nullable Compilation unchecked;

  /** Whether it would be Stance's if another file extended it. */
  private boolean awaitsUser;

  private @Nullable List<Mention> mentions;
  private final @Nullable Compilation earlier;

  AnalysedFile(String file, Workspace workspace, @Nullable AnalysedFile last) {
    this.file = file;
    this.workspace = workspace;
    read(file);
    earlier = last == null ? null : last.lastSound();
    tree = new ParseTree(workspace.source(file));
    kind =
        FileKind.of(
            tree, last != null && last.kind != FileKind.FOREIGN, this::mayBeOurs, this::isLibrary);
    spots = kind.top() == Shape.TEXT ? List.of() : KeyOrValue.all(tree.root, kind.top());
    manifests = workspace.manifestsFor(file);
    stamps = new FileStamps(file, manifests, read);
    game = kind.top() == Shape.TEXT ? null : readGame();
    String name = tree.source.name();
    switch (kind) {
      case DEFINITION -> {
        compiled = Compiler.compile(name, this, Map.of(), game);
        if (compiled.model() == null) {
          findings.addAll(Analysis.findingsOfFile(compiled));
        } else {
          unchecked = compiled;
        }
      }
      case SCENARIOS -> {
        ScenarioFile scenarios = ScenarioFile.read(name, null, this);
        compiled = scenarios.compiled().stream().findFirst().orElse(null);
        findings.addAll(scenarios.findings());
        ofScenarios.addAll(scenarios.references());
      }
      case MANIFEST -> {
        Problems problems = new Problems();
        ManifestReader.read(name, this, problems);
        findings.addAll(problems.findings());
      }
      case FOREIGN -> {}
    }
  }

  private byte @Nullable [] read(String other) {
    byte[] bytes = workspace.bytes(other);
    if (read.put(other, FileStamps.checksum(bytes)) == null && bytes != null) {
      weight += bytes.length;
    }
    return bytes;
  }

  private boolean mayBeOurs(String reference) {
    String base = fileNamed(reference);
    byte[] bytes = read(base);
    return bytes == null ? !reference.startsWith("@") : workspace.looksOurs(base, bytes);
  }

  /** Text that has no file yet is no other tool's either. */
  private boolean isLibrary() {
    awaitsUser = new File(file).isAbsolute() && !isExtended();
    return !awaitsUser;
  }

  /** Goes by parse trees, since a user's analysis may ask for this one. */
  private boolean isExtended() {
    return workspace.withDependents(List.of(file)).stream()
        .map(user -> new ParseTree(workspace.source(user)))
        .flatMap(user -> KeyOrValue.all(user.root, FileKind.of(user, false).top()).stream())
        .filter(spot -> spot.shape() == Shape.BASE)
        .map(KeyOrValue::scalar)
        .anyMatch(base -> identity(locate(base.position().file(), base.text())).equals(file));
  }

  /** Returns the file that a name in this one stands for. */
  String fileNamed(String reference) {
    return identity(locate(tree.source.name(), reference));
  }

  private @Nullable Catalog readGame() {
    List<Signature> names = new ArrayList<>();
    boolean any = false;
    for (String manifest : manifests) {
      Catalog catalog = ManifestReader.read(manifest, this, new Problems());
      if (catalog != null) {
        any = true;
        Stream.of(catalog.values(), catalog.actions(), catalog.sensors())
            .forEach(part -> names.addAll(part.values()));
      }
    }
    return any ? Catalog.of(names) : null;
  }

  @Override
  public InputStream open(String name) throws IOException {
    byte[] bytes = read(identity(name));
    if (bytes == null) {
      throw new NoSuchFileException(name);
    }
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public String locate(String from, String reference) {
    return Disk.DEFAULT.locate(from, reference);
  }

  @Override
  public String identity(String name) {
    return identities.computeIfAbsent(name, Workspace::identity);
  }

  /** Returns the start of a variant's row. */
  Optional<FileRange> variant(String name) {
    return Stream.ofNullable(machine())
        .flatMap(machine -> machine.tables().stream())
        .filter(table -> table.owner == null)
        .flatMap(table -> Stream.ofNullable(table.rows().get(name)))
        .map(row -> rangeOf(row.cell(0).span()))
        .findFirst();
  }

  Editor editor() {
    return new Editor(tree, kind.top());
  }

  /** Returns the path of an entry, or of the whole file for null. */
  KeyPath pathOf(KeyOrValue.@Nullable KeyChain entry) {
    return entry == null ? KeyPath.ROOT : tree.pathTo(entry.entry().key().position().offset());
  }

  Set<String> filesRead() {
    return read.keySet();
  }

  boolean isCurrent() {
    return stamps.holds(workspace) && !(awaitsUser && isExtended());
  }

  List<Finding> findings() {
    if (unchecked != null) {
      findings.addAll(Analysis.findingsOfFile(unchecked));
      unchecked = null;
    }
    return findings;
  }

  /**
   * Adds what takes too long for each keystroke: the warnings of each variant, and a way to get
   * stuck.
   */
  void search() {
    if (kind == FileKind.DEFINITION
        && compiled != null
        && compiled.model() != null
        && errors().isEmpty()) {
      unchecked = null;
      findings.clear();
      findings.addAll(CheckRun.findings(compiled).findings());
    }
  }

  List<Finding> errors() {
    return findings.stream().filter(each -> each.code().severity() == Severity.ERROR).toList();
  }

  FileRange rangeOf(Span span) {
    return FileRange.of(
        identity(span.start().file()), span.start().source(), span.start().offset(), span.end());
  }

  /**
   * Returns what a problem covers. The checker knows only where a state or a transition starts, and
   * means the whole of its name or its braces.
   */
  FileRange place(Finding finding) {
    FileRange given = rangeOf(finding.span());
    AnalysedFile home = given.file().equals(file) ? this : workspace.analyse(given.file());
    int end = given.end();
    for (KeyOrValue spot : home.spots) {
      if (spot.isKey() && spot.trail() != null) {
        Node.Mapping map = spot.trail().map();
        if (spot.scalar().position().offset() == given.start() && !spot.isFormula()) {
          end = Math.max(end, spot.scalar().end());
        } else if (map.position().offset() == given.start()
            && home.tree.isFlow(map)
            && finding.code() != Code.BAD_SYNTAX) {
          end = Math.max(end, home.tree.end(map));
        }
      }
    }
    return rangeOf(new Span(finding.span().start(), end));
  }

  /** Returns where a name is written, without its quotes. */
  FileRange bare(Span span) {
    int quote = span.text().matches("(?s)\".*\"|'.*'") ? 1 : 0;
    return rangeOf(new Span(span.start().at(span.start().offset() + quote), span.end() - quote));
  }

  @Nullable KeyOrValue spotAt(int offset) {
    return spots.stream().filter(spot -> spot.holds(offset)).findFirst().orElse(null);
  }

  /**
   * Returns the latest machine that resolved, for the time that a base is missing or half typed.
   */
  @Nullable Compilation lastSound() {
    return compiled != null && compiled.resolved() != null ? compiled : earlier;
  }

  /** Returns the file's machine. While the loader refuses the file, that is made from its tree. */
  @Nullable Compilation machine() {
    if ((compiled == null || compiled.tree() == null) && !spots.isEmpty()) {
      compiled = compile(tree.root, kind, false);
    }
    return compiled;
  }

  /**
   * Compiles the machine of a tree of this file; null if it has none.
   *
   * @param withTrials whether to add a state for each template, since its names have a meaning only
   *     in a use
   */
  @Nullable Compilation compile(Node root, FileKind as, boolean withTrials) {
    Node machine =
        as == FileKind.SCENARIOS
            ? Node.itemsOf(root.under("machine")).stream().findFirst().orElse(null)
            : root;
    if (machine instanceof Node.Scalar path) {
      return Compiler.compile(locate(tree.source.name(), path.text()), this, Map.of(), game);
    } else if (machine instanceof Node.Mapping map) {
      Document written =
          new Document(withTrials ? withTrials(map) : map, List.of(root.position().source()));
      return Compiler.compile(written, this, List.of(), game);
    }
    return null;
  }

  private static Node withTrials(Node.Mapping machine) {
    List<Node.Entry> states = new ArrayList<>(Node.entriesOf(machine.under("states")));
    for (Node.Entry template : Node.entriesOf(machine.under("templates"))) {
      Node.Scalar name = Node.Scalar.of("", trialName(template));
      Node.Entry link =
          new Node.Entry(Node.Scalar.of("", "extends"), Node.Scalar.of("", template.key().text()));
      states.add(new Node.Entry(name, new Node.Mapping(List.of(link), name.position())));
    }
    List<Node.Entry> entries = new ArrayList<>(machine.without(List.of("states")).entries());
    entries.add(
        new Node.Entry(Node.Scalar.of("", "states"), new Node.Mapping(states, machine.position())));
    return new Node.Mapping(entries, machine.position());
  }

  static boolean isOfTrial(String path) {
    return path.contains(TRIAL);
  }

  static String withoutTrial(String text) {
    return text.replace(TRIAL, "");
  }

  static String trialName(Node.Entry template) {
    return template.key().text().replace('.', '_') + TRIAL;
  }

  /**
   * Returns the mentions in the machine, then those in scenarios, then those that only a trial of
   * the templates finds.
   */
  List<Mention> mentions() {
    if (mentions == null) {
      mentions = new ArrayList<>();
      Compilation machine = machine();
      if (machine != null) {
        addMentions(machine, mentions);
        for (Reference reference : ofScenarios) {
          addParts(reference, machine, mentions);
        }
      }
      Compilation trial =
          spots.stream().anyMatch(spot -> spot.shape() == Shape.TEMPLATES)
              ? compile(tree.root, kind, true)
              : null;
      if (trial != null) {
        // A real use knows better which state or name is meant.
        Set<FileRange> known = mentions.stream().map(Mention::place).collect(Collectors.toSet());
        List<Mention> tried = new ArrayList<>();
        addMentions(trial, tried);
        tried.removeIf(mention -> !mention.declares() && known.contains(mention.place()));
        mentions.addAll(tried);
      }
      mentions.removeIf(mention -> !read.containsKey(mention.place().file()));
    }
    return mentions;
  }

  private void addMentions(Compilation machine, List<Mention> into) {
    machine.references().forEach(reference -> addParts(reference, machine, into));
    for (Link link : machine.links()) {
      if (link.target().end() > 0) {
        FileRange target = bare(link.target());
        Mention.Symbol template =
            new Mention.Symbol(
                Mention.Namespace.TEMPLATE,
                link.target().start().source().text().substring(target.start(), target.end()));
        into.add(new Mention(bare(link.name()), template, false, machine, null));
        into.add(new Mention(target, template, true, machine, null));
      }
    }
  }

  private void addParts(Reference reference, Compilation machine, List<Mention> into) {
    Mention.Symbol meaning = Mention.Symbol.of(reference.target());
    for (int end = reference.to(); end > reference.from(); meaning = meaning.outer()) {
      int start =
          Math.max(reference.from(), reference.source().text().lastIndexOf('.', end - 1) + 1);
      into.add(
          new Mention(
              rangeOf(reference.source().span(start, end)),
              meaning,
              reference.declares() && end == reference.to(),
              machine,
              reference));
      end = start - 1;
    }
  }

  /** Returns, for each name that is laid over a base's, its place and then the base's. */
  List<List<FileRange>> restated() {
    return mentions().stream()
        .map(Mention::machine)
        .filter(Collections.newSetFromMap(new IdentityHashMap<>())::add)
        .flatMap(machine -> machine.restated().stream())
        .map(link -> List.of(bare(link.name()), bare(link.target())))
        .toList();
  }
}
