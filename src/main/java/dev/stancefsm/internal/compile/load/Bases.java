package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows {@code extends} from file to file, and merges them from the farthest base down. */
final class Bases {
  static final int MOST_BASES = 32;

  private final FileOpener files;
  private final Problems problems;
  private final Budget budget = new Budget();

  Bases(FileOpener files, Problems problems) {
    this.files = files;
    this.problems = problems;
  }

  @Nullable Document merge(Document definition) throws Refusal {
    if (!(definition.root() instanceof Node.Mapping own)) {
      return definition;
    }
    FormatVersion.refuseNewer(own);
    List<Source> sources = new ArrayList<>(definition.sources());
    List<String> names = new ArrayList<>(List.of(own.position().file()));
    List<Node.Mapping> chain = new ArrayList<>(List.of(own));
    for (Node.Scalar link = link(own); link != null; link = link(chain.get(chain.size() - 1))) {
      if (chain.size() == 1) {
        budget.spend(link.position(), 0, own);
        budget.spend(link.position(), own.position().source());
      }
      String name = Documents.sibling(link.position().file(), link.text());
      follow(names, name, link.span());
      Document base = new TreeReader(name, link.span(), budget).from(files, problems);
      if (base == null) {
        return null;
      }
      if (!(base.root() instanceof Node.Mapping root)) {
        throw new Refusal(
            Code.BAD_VALUE,
            link.span(),
            Words.quote(name) + " is not a definition",
            "Name a file that has keys such as 'states' at its top.");
      }
      sources.addAll(base.sources());
      chain.add(without(root, "machine"));
    }
    Node.Mapping merged = null;
    for (int i = chain.size() - 1; i >= 0; i--) {
      FormatVersion.check(chain.get(i), problems);
      merged = Overlay.merge(merged, without(chain.get(i), "extends"), problems);
    }
    return new Document(Objects.requireNonNull(merged), List.copyOf(sources));
  }

  private static void follow(List<String> names, String name, Span at) throws Refusal {
    int earlier = names.indexOf(name);
    names.add(name);
    if (earlier >= 0) {
      throw new Refusal(
          Code.CYCLE,
          at,
          "these files extend each other in a cycle: "
              + Words.list(names.subList(earlier, names.size())),
          "Remove one 'extends', or move what the files share into a base of its own.");
    }
    if (names.size() > MOST_BASES + 1) {
      throw new Refusal(
          Code.LIMIT,
          at,
          "this chain of 'extends' is more than " + MOST_BASES + " files long",
          "Merge some of the files.");
    }
  }

  private static Node.@Nullable Scalar link(Node.Mapping definition) throws Refusal {
    Node.Scalar link = null;
    for (Node.Entry entry : definition.entries()) {
      if (!entry.is("extends")) {
        continue;
      }
      Span at = entry.key().span();
      if (link != null) {
        throw new Refusal(
            Code.DUPLICATE_KEY, at, "'extends' is written twice", "A file extends one other.");
      }
      if (!(entry.value() instanceof Node.Scalar name) || name.text().trim().isEmpty()) {
        throw new Refusal(
            entry.value() instanceof Node.Empty ? Code.MISSING_VALUE : Code.BAD_VALUE,
            at,
            "'extends' needs the name of one file",
            "Write it as in 'extends: base.yaml'. That file may extend another in turn.");
      }
      link = name;
    }
    return link;
  }

  private static Node.Mapping without(Node.Mapping mapping, String key) {
    List<Node.Entry> kept = new ArrayList<>();
    for (Node.Entry entry : mapping.entries()) {
      if (!entry.is(key)) {
        kept.add(entry);
      }
    }
    return new Node.Mapping(List.copyOf(kept), mapping.position());
  }
}
