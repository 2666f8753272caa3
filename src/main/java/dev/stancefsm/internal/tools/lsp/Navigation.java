package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the name at one place through the files that have to agree on it. */
final class Navigation {
  /**
   * One meaning in one machine. Machines are told apart by identity, since comparing them would
   * walk them.
   */
  private record Thing(Compilation machine, Mention.Meaning meaning) {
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

  final Survey own;

  /**
   * The name's meanings: in the file itself or, where a library leaves it open, in the machines
   * that use it.
   */
  final List<Mention> here;

  private final Workspace workspace;
  private final int offset;
  private final List<Survey> searched = new ArrayList<>();

  Navigation(Workspace workspace, Survey own, int offset) {
    this.workspace = workspace;
    this.own = own;
    this.offset = offset;
    searched.add(own);
    List<Mention> found = meanings();
    if (found.stream().allMatch(mention -> mention.meaning().isGames())
        && own.spotAt(offset) != null) {
      searched.addAll(workspace.usersOf(own.file));
      found = meanings();
    }
    List<Mention> declared =
        found.stream().filter(mention -> !mention.meaning().isGames()).toList();
    here = declared.isEmpty() ? found : declared;
  }

  private List<Mention> meanings() {
    return mentions(searched).filter(mention -> mention.place().holds(own.file, offset)).toList();
  }

  private static Stream<Mention> mentions(Collection<Survey> surveys) {
    return surveys.stream().flatMap(survey -> survey.mentions().stream());
  }

  Survey surveyOf(Stretch place) {
    return workspace.survey(place.file());
  }

  private static Thing thing(Mention mention) {
    return new Thing(mention.machine(), mention.meaning());
  }

  /**
   * Returns where the name is declared; from a declaration, the one in a base that it is laid over.
   */
  List<Stretch> definitions() {
    Spot spot = own.spotAt(offset);
    if (spot != null && spot.slot() == Slot.BASE && Disk.hasExtension(spot.scalar().text())) {
      String base = own.fileNamed(spot.scalar().text());
      return workspace.bytes(base) == null
          ? List.of()
          : List.of(Stretch.of(base, own.sketch.source, 0, 0));
    }
    List<Stretch> bases = inherited();
    if (!bases.isEmpty() || here.isEmpty()) {
      return bases;
    }
    if (here.get(0).meaning().isGames()) {
      return inManifests(here.get(0).meaning());
    }
    Set<Thing> things = here.stream().map(Navigation::thing).collect(Collectors.toSet());
    List<Stretch> declarations =
        mentions(searched)
            .filter(mention -> mention.declares() && things.contains(thing(mention)))
            .map(Mention::place)
            .distinct()
            .toList();
    // Inside a template, its own declaration says more than those of the uses that replace it.
    Node.Entry template = spot == null ? null : spot.template();
    List<Stretch> inTemplate =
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
                        && place.end() <= own.sketch.end(template.value()))
            .distinct()
            .toList();
    return inTemplate.isEmpty() ? declarations : inTemplate;
  }

  /** Returns the declarations in bases that this one is laid over. */
  List<Stretch> inherited() {
    return own.restated().stream()
        .filter(pair -> pair.get(0).holds(own.file, offset))
        .map(pair -> pair.get(1))
        .distinct()
        .toList();
  }

  private static Stream<List<Stretch>> restated(Collection<Survey> surveys) {
    return surveys.stream().flatMap(survey -> survey.restated().stream());
  }

  private List<Stretch> inManifests(Mention.Meaning name) {
    List<Stretch> places = new ArrayList<>();
    for (String manifest : own.manifests) {
      for (Node.Entry section : Node.entriesOf(workspace.survey(manifest).sketch.root)) {
        for (Node.Entry entry : Node.entriesOf(section.value())) {
          if (entry.key().text().equals(name.path())
              && !section.is("sensors")
              && section.is("actions") == (name.sort() == Mention.Sort.GAME_ACTION)) {
            places.add(own.bare(entry.key().span()));
          }
        }
      }
    }
    return places;
  }

  /** Returns every file that shares a base with this one, or with another that does. */
  List<Survey> family() {
    Set<String> files = new LinkedHashSet<>(List.of(own.file));
    for (int before = 0; before < files.size(); ) {
      before = files.size();
      for (String file : workspace.withUsers(files)) {
        Survey survey = workspace.survey(file);
        survey.filesRead().stream()
            .filter(read -> !survey.manifests.contains(read))
            .forEach(files::add);
      }
    }
    return files.stream().map(workspace::survey).toList();
  }

  /** Returns each place of the name, and whether it is a declaration. */
  NavigableMap<Stretch, Boolean> places(List<Survey> family) {
    NavigableMap<Stretch, Boolean> places = new TreeMap<>();
    if (!here.isEmpty() && here.get(0).meaning().isGames()) {
      mentions(family)
          .filter(mention -> mention.meaning().equals(here.get(0).meaning()))
          .forEach(mention -> places.put(mention.place(), false));
      return places;
    }
    // Places and things form a graph. A place that two machines share ties their things together.
    Map<Object, List<Object>> ties = new HashMap<>();
    Set<Stretch> declarations = new HashSet<>();
    BiConsumer<Object, Object> tie =
        (one, other) -> {
          ties.computeIfAbsent(one, unused -> new ArrayList<>()).add(other);
          ties.computeIfAbsent(other, unused -> new ArrayList<>()).add(one);
        };
    mentions(family)
        .filter(mention -> !mention.meaning().isGames())
        .forEach(
            mention -> {
              tie.accept(mention.place(), thing(mention));
              if (mention.declares()) {
                declarations.add(mention.place());
              }
            });
    restated(family)
        .forEach(
            pair -> {
              tie.accept(pair.get(0), pair.get(1));
              declarations.addAll(pair);
            });
    Deque<Object> waiting = new ArrayDeque<>(inherited());
    here.forEach(mention -> waiting.add(mention.place()));
    Set<Object> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      Object next = waiting.remove();
      if (seen.add(next)) {
        waiting.addAll(ties.getOrDefault(next, List.of()));
      }
      if (next instanceof Stretch place) {
        places.put(place, declarations.contains(place));
      }
    }
    return places;
  }
}
