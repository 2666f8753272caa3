package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.StatePath;
import dev.stancefsm.internal.compile.text.Use;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bases of one file or state, and theirs, in the order of laying down: depth first, each once.
 */
final class Lineage {
  static final int LONGEST_CHAIN = 32;
  static final int MAX_BASES = 200;

  /**
   * A base in its place.
   *
   * @param use what its copy will carry; null for a base of a file, which is not copied
   * @param bases the {@linkplain Position#giver givers} of all that it extends itself
   */
  record Layer(Base base, @Nullable Use use, Set<Object> bases) {
    Object giver() {
      return use == null ? base.source() : use;
    }
  }

  private final Bases bases;
  private final Templates templates;
  private final @Nullable StatePath state;

  private final Map<Base, Layer> layers = new LinkedHashMap<>();

  /** The bases whose own bases are being followed, outermost first. */
  private final List<Base> open = new ArrayList<>();

  /** Starts the lineage of a state, which can name some templates; or, with none, of a file. */
  Lineage(Bases bases, @Nullable StatePath state, Templates templates) {
    this.bases = bases;
    this.state = state;
    this.templates = templates;
  }

  List<Layer> layers() {
    return new ArrayList<>(layers.values());
  }

  /** Adds a file after all that it extends. */
  void addFile(Base file) throws Refusal {
    add(file, null);
  }

  /** Adds the bases that a state names. */
  void addBases(List<Node.Scalar> links) throws Refusal {
    follow(links, false, null);
  }

  private Set<Object> follow(List<Node.Scalar> links, boolean atTop, @Nullable Use within)
      throws Refusal {
    Set<Object> givers = new HashSet<>();
    for (Node.Scalar link : links) {
      Base base = bases.find(link, atTop, templates, this);
      if (base == null) {
        continue;
      }
      Layer layer = layers.get(base);
      if (layer == null) {
        Position at = within == null ? link.position() : link.position().in(within);
        refuseCycle(base, link.span());
        refuseNesting(base, at, link.span());
        refuseExcess(link.span());
        layer =
            add(
                base,
                state == null
                    ? null
                    : new Use(base.name, base.declaration.start(), state, at, bases.copies));
      }
      if (givers.add(layer.giver())) {
        givers.addAll(layer.bases());
      }
    }
    return givers;
  }

  private Layer add(Base base, @Nullable Use use) throws Refusal {
    open.add(base);
    Layer layer = new Layer(base, use, follow(base.links, base.isFile, use));
    open.remove(open.size() - 1);
    layers.put(base, layer);
    return layer;
  }

  private void refuseCycle(Base base, Span link) throws Refusal {
    int earlier = open.indexOf(base);
    if (earlier >= 0) {
      List<String> names = new ArrayList<>();
      for (Base each : open.subList(earlier, open.size())) {
        names.add(each.name);
      }
      names.add(base.name);
      String kind = base.isFile ? "files" : "templates";
      throw new Refusal(
          Code.CYCLE,
          link,
          "these " + kind + " extend each other in a cycle: " + Words.list(names),
          "Remove one 'extends', or move what the " + kind + " share into a base of its own.");
    }
  }

  /** A base that is named inside its own copy would be named again inside the next. */
  private static void refuseNesting(Base base, Position at, Span link) throws Refusal {
    List<String> names = new ArrayList<>(List.of(base.name));
    for (Use use = at.use(); use != null; use = use.link().use()) {
      names.add(use.base());
      if (use.declaration().equals(base.declaration.start())) {
        Collections.reverse(names);
        throw new Refusal(
            Code.CYCLE,
            link,
            Words.quote(base.name)
                + " would hold a copy of itself, without end: "
                + Words.list(names),
            "Remove one 'extends'. To start a state again, give it a transition to itself.");
      }
    }
  }

  private void refuseExcess(Span link) throws Refusal {
    // A file is open while its own bases are followed, and a state is not.
    int own = state == null ? 1 : 0;
    if (open.size() - own >= LONGEST_CHAIN) {
      throw new Refusal(
          Code.LIMIT,
          link,
          "this chain of 'extends' is more than "
              + LONGEST_CHAIN
              + (state == null ? " files" : " bases")
              + " long",
          "Merge some of them.");
    } else if (layers.size() + open.size() - own >= MAX_BASES) {
      throw new Refusal(
          Code.LIMIT,
          link,
          "with this one there are more than " + MAX_BASES + " bases, counting theirs",
          "Merge some of them.");
    }
  }
}
