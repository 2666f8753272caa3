package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.text.Copies;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.StatePath;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the template or the file that each name in an {@code extends} stands for. */
final class Bases {
  /** Each name that is laid over the same name in a base. Overlays fill this in. */
  final Set<Link> restated = new LinkedHashSet<>();

  /** Shared by every use. The expander fills it in. */
  final Copies copies = new Copies();

  private final BaseFiles files;

  private final Problems problems;
  private final Map<List<Base>, Templates> broughtByFiles = new HashMap<>();
  private final Map<Link, Base> followed = new LinkedHashMap<>();

  /** The definition laid over its bases, with its states not yet expanded. */
  private Node.@Nullable Mapping machine;

  private @Nullable Map<String, Base> broughtAnywhere;

  /** Where each name that stands for nothing is written. */
  private final Set<Position> missing = new HashSet<>();

  Bases(BaseFiles files, Problems problems) {
    this.files = files;

    this.problems = problems;
  }

  List<Link> links() {
    return List.copyOf(followed.keySet());
  }

  /** Returns the bases that have been named so far. */
  Set<Base> used() {
    return new HashSet<>(followed.values());
  }

  /** Returns whether a name stood for nothing. */
  boolean isAnyMissing() {
    return !missing.isEmpty();
  }

  /** Returns a file's bases and then the file. */
  List<Lineage.Layer> ofFile(Base file) throws Refusal {
    Lineage lineage = new Lineage(this, null, Templates.read(null));
    lineage.addFile(file);
    return lineage.layers();
  }

  /** Returns the bases of a state of a machine, among the templates that it can name. */
  List<Lineage.Layer> ofState(
      Node.Mapping machine, StatePath state, List<Node.Scalar> links, Templates templates)
      throws Refusal {
    this.machine = machine;
    Lineage lineage = new Lineage(this, state, templates);
    lineage.addBases(links);
    return lineage.layers();
  }

  /** Returns the templates of the files among some layers, merged as the files are. */
  Templates broughtBy(List<Lineage.Layer> layers) throws Refusal {
    List<Base> key = new ArrayList<>();
    for (Lineage.Layer layer : layers) {
      if (layer.base().isFile && layer.base().body.under("templates") != null) {
        key.add(layer.base());
      }
    }
    Templates brought = broughtByFiles.get(key);
    if (brought == null) {
      Node.Mapping merged = null;
      for (Base file : key) {
        List<Lineage.Layer> own = ofFile(file);
        merged =
            new Overlay(own.get(own.size() - 1).bases(), restated, problems).lay(merged, file.body);
      }
      brought = Templates.read(merged == null ? null : merged.under("templates"));
      broughtByFiles.put(key, brought);
    }
    return brought;
  }

  /**
   * Returns null after reporting that there is no such base.
   *
   * @param atTop whether the name is at the top of a file, where every name is a file's
   */
  @Nullable Base find(Node.Scalar link, boolean atTop, Templates templates, Lineage lineage)
      throws Refusal {
    String name = link.text().trim();
    Base base = atTop || Disk.hasExtension(name) ? files.find(link) : templates.find(name);
    base = base != null ? base : broughtBy(lineage.layers()).find(name);
    base = base != null ? base : broughtAnywhere().get(name);
    if (base == null) {
      reportMissing(link, templates);
    } else {
      followed.put(new Link(link.span().written(), base.declaration), base);
    }
    return base;
  }

  /** Any state may name a template that a file brings, even one that comes before the file's. */
  private Map<String, Base> broughtAnywhere() throws Refusal {
    if (broughtAnywhere == null) {
      broughtAnywhere = new LinkedHashMap<>();
      List<Node.Scalar> links = new ArrayList<>();
      addFileLinks(Objects.requireNonNull(machine), links);
      Set<Base> seen = new HashSet<>();
      for (int i = 0; i < links.size(); i++) {
        List<Lineage.Layer> layers = ofFile(files.find(links.get(i)));
        if (seen.contains(layers.get(layers.size() - 1).base())) {
          continue;
        }
        for (Base template : broughtBy(layers).all()) {
          broughtAnywhere.putIfAbsent(template.name, template);
        }
        for (Lineage.Layer layer : layers) {
          if (seen.add(layer.base())) {
            addFileLinks(layer.base().body, links);
          }
        }
      }
    }
    return broughtAnywhere;
  }

  private static void addFileLinks(Node.Mapping state, List<Node.Scalar> links) throws Refusal {
    for (Node.Scalar link : Base.links(state, false)) {
      if (Disk.hasExtension(link.text().trim())) {
        links.add(link);
      }
    }
    for (String key : List.of("states", "layers", "templates")) {
      for (Node.Entry child : Node.entriesOf(state.under(key))) {
        if (child.value() instanceof Node.Mapping inner) {
          addFileLinks(inner, links);
        }
      }
    }
  }

  private void reportMissing(Node.Scalar link, Templates templates) throws Refusal {
    if (!missing.add(link.position().written()) || problems.isFull()) {
      return;
    }
    Set<String> names = new LinkedHashSet<>();
    for (Base template : templates.all()) {
      names.add(template.name);
    }
    names.addAll(broughtAnywhere().keySet());
    String name = link.text();
    Remedy remedy;
    if (name.contains(",") || name.contains("(")) {
      remedy =
          Remedy.of(
              "Several bases go in brackets, as in [a, b], and a template's numbers go under 'params'.");
    } else if (Objects.requireNonNull(machine).under("states") instanceof Node.Mapping states
        && states.has(name)) {
      remedy =
          Remedy.of(
              "A state cannot be a base. Move what the two share to 'templates', and let both extend that.");
    } else {
      remedy =
          problems.suggest(
              name,
              names,
              "The templates are: "
                  + Words.list(names)
                  + ". A file's name ends in .yaml, .yml or .json.");
    }
    problems.add(
        Code.UNKNOWN_NAME,
        link.span().written(),
        "there is no template " + Words.quote(name),
        remedy.orDeclare(name, "templates"));
  }
}
