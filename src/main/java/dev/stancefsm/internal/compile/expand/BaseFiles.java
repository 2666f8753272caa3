package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Budget;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.FormatVersion;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.load.TreeReader;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the files that a definition extends, each once however it is spelt. */
final class BaseFiles {
  private final FileOpener opener;
  private final Budget budget;
  private final Problems problems;
  private final Base own;
  private final List<Source> sources;
  private final List<Source> aliases = new ArrayList<>();
  private final Map<String, Base> byIdentity = new HashMap<>();
  private final Map<String, Base> byName = new HashMap<>();
  private final Map<String, Source> sheets = new HashMap<>();

  /** By where a name is written, so that many uses of a template ask the disk once. */
  private final Map<Position, Base> byLink = new HashMap<>();

  BaseFiles(Base own, List<Source> sources, FileOpener opener, Budget budget, Problems problems) {
    this.own = own;
    this.sources = new ArrayList<>(sources);
    this.opener = opener;
    this.budget = budget;
    this.problems = problems;
  }

  /** Returns the definition's own file, the others in the order of reading, and their aliases. */
  List<Source> sources() {
    List<Source> all = new ArrayList<>(sources);
    all.addAll(aliases);
    return List.copyOf(all);
  }

  Base find(Node.Scalar link) throws Refusal {
    Position written = link.position().written();
    Base base = byLink.get(written);
    if (base == null) {
      base = named(opener.locate(written.file(), link.text()), link.span().written());
      Documents.checkLetterCase(link, opener, problems);
      base.source().addVariant(written.source());
      byLink.put(written, base);
    }
    return base;
  }

  /** Reads a sheet's text. */
  Source sheet(Node.Scalar link) throws Refusal {
    Position written = link.position().written();
    String name = opener.locate(written.file(), link.text());
    Source sheet = sheets.get(name);
    if (sheet == null) {
      sheet = new TreeReader(name, link.span().written(), budget).sheet(opener);
      Documents.checkLetterCase(link, opener, problems);
      sheets.put(name, sheet);
      sources.add(sheet);
    }
    sheet.addVariant(written.source());
    return sheet;
  }

  private Base named(String name, Span link) throws Refusal {
    if (byName.isEmpty()) {
      budget.spend(link.start(), 0, own.body);
      budget.spend(link.start(), own.source());
      byName.put(own.name, own);
      byIdentity.put(opener.identity(own.name), own);
    }
    Base base = byName.get(name);
    if (base == null) {
      String identity = opener.identity(name);
      base = byIdentity.get(identity);
      if (base == null) {
        base = read(name, link);
        byIdentity.put(identity, base);
      } else {
        aliases.add(KeptFiles.alias(name, base.name));
      }
      byName.put(name, base);
    }
    return base;
  }

  private Base read(String name, Span link) throws Refusal {
    Document file = new TreeReader(name, link, budget).read(opener, problems);
    if (!(file.root() instanceof Node.Mapping root)) {
      throw new Refusal(
          Code.BAD_VALUE,
          link,
          Words.quote(name) + " is not a definition",
          "Name a file that has keys such as 'states' at its top.");
    }
    sources.addAll(file.sources());
    FormatVersion.check(root, problems);
    return Base.file(root.without(List.of("machine")));
  }
}
