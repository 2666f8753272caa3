package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.internal.tools.debugger.Sandbox;
import dev.stancefsm.internal.tools.debugger.Views;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A machine that a page shows, kept in step with its files. While they have errors, the last good
 * one plays on.
 */
final class OpenMachine {
  /** Where a state, or a transition of it, is written. */
  record Written(String state, @Nullable String transition, String file, int from, int to) {}

  /** What the page is told of the files. */
  record View(String file, List<String> sources, boolean isSound, List<Written> places) {}

  final String file;

  volatile @Nullable Sandbox sandbox;
  volatile List<Views.ProblemView> problems = List.of();

  private final Map<String, String> overrides;
  private final @Nullable Catalog game;
  private final Function<Model, Sandbox> opener;
  private String variant;
  private volatile int version = -1;
  private View view;

  /** Takes what makes a sandbox, once there is a machine to play. */
  OpenMachine(String file, Origin given, @Nullable Catalog game, Function<Model, Sandbox> opener) {
    this.file = file;
    this.overrides = given.overrides();
    this.variant = given.variant();
    this.game = game;
    this.opener = opener;
    view = new View(file, List.of(file), false, List.of());
  }

  View view() {
    return view;
  }

  void choose(String row) {
    variant = row;
    version = -1;
  }

  /**
   * Compiles it again if any text has changed. The warnings, which take longer, are found behind.
   */
  void refresh(Folder folder, Executor behind) {
    // A machine that is written inside a scenario file is played as it was.
    if (version == folder.version() || Disk.isScenarios(file)) {
      return;
    }
    Compilation own = Compiler.compile(file, folder.opener(Map.of()), overrides, game);
    Model base = own.model();
    List<String> sources =
        own.tree() == null
            ? view.sources
            : own.tree().sources().stream()
                .map(each -> Folder.idOf(each.name()))
                .distinct()
                .toList();
    folder.include(sources);
    int wanted = folder.version();
    version = wanted;
    Model machine =
        base != null && !variant.isEmpty() && base.variants().has(variant)
            ? Compiler.variant(base, variant, game).model()
            : base;
    Sandbox playing = sandbox;
    if (machine != null) {
      if (playing == null) {
        sandbox = opener.apply(machine);
      } else if (!isSame(playing.model().origin(), machine.origin())) {
        playing.reload(machine);
      }
    }
    view = new View(file, sources, machine != null, machine == null ? List.of() : places(machine));
    if (base == null) {
      show(Analysis.findingsOfFile(own), wanted);
      return;
    }
    problems = problems.stream().filter(problem -> !problem.severity().equals("error")).toList();
    boolean isSaved = !folder.hasDrafts();
    behind.execute(
        () -> show(version == wanted ? Analysis.findingsOfFile(own) : List.of(), wanted));
    behind.execute(
        () -> {
          if (isSaved && version == wanted) {
            show(CheckRun.findings(own).findings(), wanted);
          }
        });
  }

  private static boolean isSame(Origin one, Origin other) {
    return one.hasTextOf(other) && one.variant().equals(other.variant());
  }

  private synchronized void show(List<Finding> findings, int of) {
    if (version == of) {
      problems =
          findings.stream()
              .map(each -> Views.problem(each, PendingEdit.fileOf(each.span().start())))
              .toList();
    }
  }

  private static List<Written> places(Model machine) {
    Map<Source, Ends> ends = new HashMap<>();
    List<Written> places = new ArrayList<>();
    for (StateDef state : machine.states()) {
      Position key = state.position();
      Ends known = ends.computeIfAbsent(key.source(), Ends::new);
      if (!state.isRoot()) {
        places.add(
            new Written(
                state.path(),
                null,
                known.file,
                key.offset(),
                known.ofKeys.getOrDefault(key.offset(), key.source().lineEnd(key.line()))));
      }
      for (TransitionDef transition : state.transitions()) {
        Position at = transition.position();
        known = ends.computeIfAbsent(at.source(), Ends::new);
        places.add(
            new Written(
                state.path(),
                Views.key(transition),
                known.file,
                at.offset(),
                known.ofMaps.getOrDefault(at.offset(), at.source().lineEnd(at.line()))));
      }
    }
    return places;
  }

  /** Where each entry and each map of a file ends, by where it starts. */
  private static final class Ends {
    final String file;
    final Map<Integer, Integer> ofKeys = new HashMap<>();
    final Map<Integer, Integer> ofMaps = new HashMap<>();

    Ends(Source source) {
      file = Folder.idOf(source.name());
      if (!Sheet.hasExtension(file)) {
        ParseTree tree = new ParseTree(source);
        add(tree.root, tree);
      }
    }

    private void add(Node node, ParseTree tree) {
      ofMaps.put(node.position().offset(), tree.end(node));
      for (Node.Entry entry : Node.entriesOf(node)) {
        ofKeys.put(entry.key().position().offset(), tree.end(entry.value()));
        add(entry.value(), tree);
      }
      if (node instanceof Node.Sequence list) {
        list.items().forEach(item -> add(item, tree));
      }
    }
  }
}
