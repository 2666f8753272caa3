package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the name at one place through the files that have to agree on it. */
final class Navigation {
  /**
   * One meaning in one machine. Machines are told apart by identity, since comparing them would
   * walk them.
   */
  private record Thing(Compilation machine, Mention.Symbol meaning) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Thing thing
          && thing.machine == machine
          && thing.meaning.equals(meaning);
    }

    @Override
    public int hashCode() {
      return meaning.hashCode();
    }
  }

  final AnalysedFile own;

  /**
   * The name's meanings: in the file itself or, where a library leaves it open, in the machines
   * that use it.
   */
  final List<Mention> here;

  private final Workspace workspace;
  private final int offset;
  private final List<AnalysedFile> searched = new ArrayList<>();

  /** The places that {@link #places} found to be laid over another. */
  final Set<FileRange> restating = new HashSet<>();

  /**
   * Looks at as many users as it can at once, or if it is thorough, until one declares the name.
   */
  Navigation(Workspace workspace, AnalysedFile own, int offset, boolean thorough) {
    this.workspace = workspace;
    this.own = own;
    this.offset = offset;
    searched.add(own);
    if (!declares(own) && own.spotAt(offset) != null) {
      searched.addAll(workspace.dependentsWithinBudget(own.file));
      if (thorough && searched.stream().noneMatch(this::declares)) {
        workspace.dependents(own.file).filter(this::declares).findFirst().ifPresent(searched::add);
      }
    }
    List<Mention> found = meanings(searched).toList();
    List<Mention> declared =
        found.stream().filter(mention -> !mention.meaning().isGames()).toList();
    here = declared.isEmpty() ? found : declared;
  }

  private Stream<Mention> meanings(List<AnalysedFile> analyses) {
    return mentions(analyses).filter(mention -> mention.place().holds(own.file, offset));
  }

  private boolean declares(AnalysedFile analysed) {
    return meanings(List.of(analysed)).anyMatch(mention -> !mention.meaning().isGames());
  }

  private static Stream<Mention> mentions(Collection<AnalysedFile> analyses) {
    return analyses.stream().flatMap(analysed -> analysed.mentions().stream());
  }

  AnalysedFile analysisOf(FileRange place) {
    return workspace.analyse(place.file());
  }

  private static Thing thing(Mention mention) {
    return new Thing(mention.machine(), mention.meaning());
  }

  /**
   * Returns where the name is declared; from a declaration, the one in a base that it is laid over.
   */
  List<FileRange> definitions() {
    KeyOrValue spot = own.spotAt(offset);
    if (spot != null
        && (spot.shape() == Shape.BASE || spot.shape() == Shape.SHEET)
        && Workspace.isData(spot.scalar().text())) {
      String base = own.fileNamed(spot.scalar().text());
      return workspace.bytes(base) == null
          ? List.of()
          : List.of(FileRange.of(base, own.tree.source, 0, 0));
    }
    if (spot != null && spot.shape() == Shape.VARIANT) {
      return own.variant(spot.scalar().text()).stream().toList();
    }
    List<FileRange> bases = inherited();
    if (!bases.isEmpty() || here.isEmpty()) {
      return bases;
    }
    if (here.get(0).meaning().isGames()) {
      return inManifests(here.get(0).meaning());
    }
    Set<Thing> things = here.stream().map(Navigation::thing).collect(Collectors.toSet());
    List<FileRange> declarations =
        mentions(searched)
            .filter(mention -> mention.declares() && things.contains(thing(mention)))
            .map(Mention::place)
            .distinct()
            .toList();
    // Inside a template, its own declaration says more than those of the uses that replace it.
    Node.Entry template = spot == null ? null : spot.template();
    List<FileRange> inTemplate =
        Stream.concat(
                declarations.stream(),
                restated(searched)
                    .filter(pair -> declarations.contains(pair.get(0)))
                    .map(pair -> pair.get(1)))
            .filter(
                place ->
                    template != null
                        && place.file().equals(own.file)
                        && place.start() > template.key().end()
                        && place.end() <= own.tree.end(template.value()))
            .distinct()
            .toList();
    return inTemplate.isEmpty() ? declarations : inTemplate;
  }

  /** Returns the declarations in bases that this one is laid over. */
  List<FileRange> inherited() {
    return own.restated().stream()
        .filter(pair -> pair.get(0).holds(own.file, offset))
        .map(pair -> pair.get(1))
        .distinct()
        .toList();
  }

  private static Stream<List<FileRange>> restated(Collection<AnalysedFile> analyses) {
    return analyses.stream().flatMap(analysed -> analysed.restated().stream());
  }

  private List<FileRange> inManifests(Mention.Symbol name) {
    List<FileRange> places = new ArrayList<>();
    for (String manifest : own.manifests) {
      for (Node.Entry section : Node.entriesOf(workspace.analyse(manifest).tree.root)) {
        for (Node.Entry entry : Node.entriesOf(section.value())) {
          if (entry.key().text().equals(name.path())
              && !section.is("sensors")
              && section.is("actions") == (name.sort() == Mention.Namespace.GAME_ACTION)) {
            places.add(own.bare(entry.key().span()));
          }
        }
      }
    }
    return places;
  }

  /** Returns every file that shares a base with this one, or with another that does. */
  private Set<String> family() {
    Set<String> files = new LinkedHashSet<>(List.of(own.file));
    for (int before = 0; before < files.size(); ) {
      before = files.size();
      for (String file : workspace.withDependents(files)) {
        files.add(file);
        files.addAll(workspace.linksOf(file));
      }
    }
    return files;
  }

  /**
   * Returns each place of the name, and whether it is a declaration. It keeps no analysis, since a
   * family may have more than fit in memory.
   */
  NavigableMap<FileRange, Boolean> places() {
    Set<FileRange> found = new HashSet<>(inherited());
    here.forEach(mention -> found.add(mention.place()));
    Mention.Symbol subject = here.isEmpty() ? null : here.get(0).meaning();
    Predicate<Mention.Symbol> mayBeIt =
        other ->
            (subject != null && subject.isGames())
                ? other.equals(subject)
                : !other.isGames()
                    && (subject == null || other.ownName().equals(subject.ownName()));
    // The places of one thing make a group. A place that two machines share ties their groups.
    Set<Set<FileRange>> groups = new HashSet<>();
    Set<FileRange> declarations = new HashSet<>();
    for (String file : found.isEmpty() ? Set.<String>of() : family()) {
      AnalysedFile analysed = workspace.analyse(file);
      Map<Thing, Set<FileRange>> things = new HashMap<>();
      for (Mention mention : analysed.mentions()) {
        if (mayBeIt.test(mention.meaning())) {
          (mention.meaning().isGames()
                  ? found
                  : things.computeIfAbsent(thing(mention), unused -> new HashSet<>()))
              .add(mention.place());
          if (mention.declares()) {
            declarations.add(mention.place());
          }
        }
      }
      groups.addAll(things.values());
      for (List<FileRange> pair : analysed.restated()) {
        groups.add(Set.copyOf(pair));
        declarations.addAll(pair);
        restating.add(pair.get(0));
      }
    }
    for (int before = 0; before < found.size(); ) {
      before = found.size();
      groups.stream().filter(group -> !Collections.disjoint(found, group)).forEach(found::addAll);
    }
    NavigableMap<FileRange, Boolean> places = new TreeMap<>();
    found.forEach(place -> places.put(place, declarations.contains(place)));
    return places;
  }
}
