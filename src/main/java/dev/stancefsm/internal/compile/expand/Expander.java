package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Budget;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.FormatVersion;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.StatePath;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays a definition over its bases, and then each state over its own, from the outside in. */
public final class Expander {
  private static final String DEFAULT_TICK_RATE = "60";
  private static final List<String> KEYS_OF_REUSE =
      List.of("extends", "templates", "table", "variants");

  private final Problems problems;
  private final Budget budget = new Budget();

  private final LayingOrder order = new LayingOrder();
  private final BaseFiles files;
  private final Bases bases;

  /** The definition laid over its bases, with its states not yet expanded. */
  private final Node.Mapping machine;

  /** The file that all the others extend, where a list has nothing to inherit; null if none is. */
  private final @Nullable Source farthest;

  /** The states that are being expanded, innermost first. */
  private final Deque<Node.Mapping> around = new ArrayDeque<>();

  private @Nullable TableExpander tables;
  private int states;
  private boolean anyCopied;
  private boolean anyRemoved;

  private Expander(Node.Mapping root, List<Source> sources, FileOpener opener, Problems problems)
      throws Refusal {
    Base own = Base.file(root);
    this.problems = problems;
    this.files = new BaseFiles(own, sources, opener, budget, problems);
    this.bases = new Bases(files, problems);
    List<Lineage.Layer> layers = bases.ofFile(own);
    order.addMachine(layers);
    Source first = layers.get(0).base().source();
    boolean underAll = true;
    Node.Mapping merged = null;
    for (Lineage.Layer layer : layers) {
      underAll &= merged == null || layer.bases().contains(first);
      merged = new Overlay(layer.bases(), bases.restated, problems).lay(merged, layer.base().body);
    }
    this.machine = Objects.requireNonNull(merged);
    this.farthest = underAll ? first : null;
  }

  /**
   * Writes a definition out in full. Returns null after reporting that a base is missing or a limit
   * is passed; after any other error it returns what it could make.
   *
   * @param definition a whole file, or a definition written inside a scenario file
   * @param overrides the params given at load, since one may name a state that is removed
   */
  public static @Nullable Expansion expand(
      Document definition, FileOpener files, List<Node.Entry> overrides, Problems problems) {
    if (!(definition.root() instanceof Node.Mapping root)) {
      return Expansion.unchanged(definition, false);
    }
    try {
      FormatVersion.refuseNewer(root);
      FormatVersion.check(root, problems);
      return mayReuse(root)
          ? new Expander(root, definition.sources(), files, problems).expansion(overrides)
          : Expansion.unchanged(definition, !root.entries().isEmpty() && lacksStates(root));
    } catch (Refusal refusal) {
      problems.add(refusal.finding());
      return null;
    }
  }

  /** Returns whether a tree has a word of reuse. One that has none needs no class of this stage. */
  private static boolean mayReuse(Node node) {
    if (node instanceof Node.Scalar word) {
      return word.text().equals(Overlay.INHERITED) || word.text().equals(Overlay.REMOVED);
    }
    boolean found = false;
    for (Node.Entry entry : Node.entriesOf(node)) {
      found = found || KEYS_OF_REUSE.contains(entry.keyword()) || mayReuse(entry.value());
    }
    if (node instanceof Node.Sequence list) {
      for (Node item : list.items()) {
        found = found || mayReuse(item);
      }
    }
    return found;
  }

  private static boolean lacksStates(Node.Mapping root) {
    return root.under("states") == null && root.under("layers") == null;
  }

  private @Nullable Expansion expansion(List<Node.Entry> overrides) throws Refusal {
    Templates templates = Templates.read(machine.under("templates"));
    StatePath top = new StatePath(machine.position());
    Node.Mapping root = finish(withoutTemplates(), top, templates, false);
    Map<String, Position> removed = new HashMap<>();
    if (anyRemoved && !bases.isAnyMissing()) {
      root = new Removals(order, removed, problems).apply(root, overrides);
    }
    if (anyCopied) {
      count(root);
    }
    boolean library = !machine.entries().isEmpty() && lacksStates(root);
    List<Table> read = tables == null ? List.of() : List.copyOf(tables.read);
    Node unused = unused(templates, top, library);
    Node sheet = root.under("variants");
    Variants variants = Variants.NONE;
    if (bases.isAnyMissing()) {
      return null;
    } else if (sheet != null) {
      root = root.without(List.of("variants"));
    }
    if (!Node.itemsOf(sheet).isEmpty()) {
      TableExpander reader = new TableExpander(files, bases.restated, problems);
      variants =
          reader.variants(Objects.requireNonNull(sheet), new Document(root, files.sources()));
      read = new ArrayList<>(read);
      read.addAll(reader.read);
    }
    return new Expansion(
        new Document(root, files.sources()),
        unused,
        library,
        bases.links(),
        List.copyOf(bases.restated),
        removed,
        read,
        variants);
  }

  /** Puts the rows of a state's table under its own children. */
  private Node.Mapping withRows(Node.Mapping state, StatePath path, Templates templates)
      throws Refusal {
    Node table = state.under("table");
    Node.Mapping own = state.without(List.of("table"));
    if (table == null || Node.itemsOf(table).isEmpty()) {
      return own;
    }
    tables = tables != null ? tables : new TableExpander(files, bases.restated, problems);
    List<String> names = new ArrayList<>();
    for (Base template : templates.all()) {
      Node.entriesOf(template.body.under("params")).forEach(param -> names.add(param.key().text()));
    }
    Node.Mapping rows =
        tables.states(
            table,
            path.toString(),
            links -> bases.ofState(machine, path, links, templates),
            this::paramAround,
            names);
    budget.spend(table.position().written(), 0, rows);
    Node.Mapping under =
        new Node.Mapping(List.of(TableExpander.entry("states", rows)), state.position());
    return new Overlay(Set.of(), bases.restated, problems).lay(under, own);
  }

  private @Nullable String paramAround(String name) {
    for (Node.Mapping state : around) {
      for (Node.Entry param : Node.entriesOf(state.under("params"))) {
        if (param.key().text().equals(name) && param.value() instanceof Node.Scalar value) {
          return value.text();
        }
      }
    }
    return null;
  }

  private Node.Mapping withoutTemplates() {
    boolean found = false;
    for (Node.Entry entry : machine.entries()) {
      if (entry.is("templates") && found) {
        problems.add(
            Code.DUPLICATE_KEY,
            entry.key().span(),
            "'templates' is given twice",
            "Keep one; the letter case of a key makes no difference.");
      }
      found |= entry.is("templates");
    }
    return machine.without(List.of("templates"));
  }

  /** Expands a state. {@code extended} says whether one around it has bases. */
  private Node.Mapping state(
      Node.Mapping own, StatePath path, Templates templates, boolean extended) throws Refusal {
    if (own.under("extends") == null) {
      return finish(own, path, templates, extended);
    }
    refuseExcess(path);
    List<Lineage.Layer> layers = bases.ofState(machine, path, Base.links(own, false), templates);
    order.addState(layers);
    Set<Object> all = new HashSet<>();
    Node.Mapping merged = null;
    for (Lineage.Layer layer : layers) {
      checkTickRate(layer, layers);
      Node.Mapping body = layer.base().asState();
      budget.spend(path.position().written(), 0, body);
      for (Node.Scalar link : layer.base().links) {
        budget.spend(path.position().written(), 0, link);
      }
      merged =
          new Overlay(layer.bases(), bases.restated, problems)
              .lay(merged, body.in(Objects.requireNonNull(layer.use())));
      all.add(layer.giver());
      anyCopied = true;
    }
    merged =
        new Overlay(all, bases.restated, problems).lay(merged, own.without(List.of("extends")));
    return finish(merged, path, templates.plus(bases.broughtBy(layers)), true);
  }

  /** Expands the children of a state that has been laid over its bases, and tidies its lists. */
  private Node.Mapping finish(
      Node.Mapping laid, StatePath path, Templates templates, boolean extended) throws Refusal {
    around.push(laid);
    Node.Mapping state = laid.under("table") == null ? laid : withRows(laid, path, templates);
    List<Node> values = new ArrayList<>();
    for (Node.Entry entry : state.entries()) {
      Node value = entry.value();
      Overlay.Merge merge = Overlay.Merge.STATE.of(entry.keyword());
      if (merge == Overlay.Merge.STATES && value instanceof Node.Mapping children) {
        value = children(children, path, templates, extended);
      } else if (merge.isList()) {
        value = withoutInherited(value, extended);
      }
      values.add(value);
    }
    around.pop();
    return state.withValues(values);
  }

  private Node.Mapping children(
      Node.Mapping children, StatePath parent, Templates templates, boolean extended)
      throws Refusal {
    List<Node> values = new ArrayList<>();
    for (Node.Entry child : children.entries()) {
      boolean removal = Overlay.isRemoved(child.value());
      anyRemoved |= removal;
      states += removal ? 0 : 1;
      StatePath path = parent.child(child.key().text(), child.key().position());
      values.add(
          child.value() instanceof Node.Mapping own
              ? state(own, path, templates, extended)
              : child.value());
    }
    return children.withValues(values);
  }

  /**
   * An {@code inherited} that is still here found no list in any base, so it stands for nothing.
   */
  private Node withoutInherited(Node list, boolean extended) {
    List<Node> kept = new ArrayList<>();
    for (Node item : Node.itemsOf(list)) {
      if (!Overlay.isInherited(item)) {
        kept.add(item);
      } else if (!extended && item.position().source().equals(farthest)) {
        problems.add(
            Code.NOT_ALLOWED,
            item.span(),
            "'inherited' stands for a base's list, but this file extends nothing",
            "Add 'extends: base.yaml' at the top of the file, or 'extends' to the state, or remove this item.");
      }
    }
    return kept.size() == Node.itemsOf(list).size()
        ? list
        : new Node.Sequence(List.copyOf(kept), list.position());
  }

  /** Stops before a copy is made, since templates can multiply far faster than a file can grow. */
  private void refuseExcess(StatePath path) throws Refusal {
    if (states > Limits.STATES || path.level() > Limits.STATE_LEVELS) {
      String limit =
          states > Limits.STATES
              ? Limits.STATES + " states"
              : Limits.STATE_LEVELS + " levels of states";
      throw new Refusal(
          Code.LIMIT,
          path.position(),
          "with its templates written out, the definition has more than " + limit,
          "Nest fewer templates, or split it into several machines.");
    }
  }

  /** A file's rate counts unless a file that extends it gives another. */
  private void checkTickRate(Lineage.Layer layer, List<Lineage.Layer> layers) {
    Node rate = layer.base().isFile ? layer.base().body.under("tick_rate") : null;
    if (rate == null) {
      return;
    }
    for (Lineage.Layer later : layers) {
      if (later.bases().contains(layer.giver()) && later.base().body.under("tick_rate") != null) {
        return;
      }
    }
    String wanted =
        machine.under("tick_rate") instanceof Node.Scalar own
            ? own.text().trim()
            : DEFAULT_TICK_RATE;
    if (!(rate instanceof Node.Scalar given && isSameNumber(given.text().trim(), wanted))) {
      problems.add(
          Code.BAD_VALUE,
          rate.span(),
          "this file serves as a state of "
              + Words.quote(machine.position().file())
              + ", whose 'tick_rate' is "
              + Words.quote(wanted),
          "Give both the same 'tick_rate', or leave it out here.");
    }
  }

  private static boolean isSameNumber(String one, String other) {
    try {
      return Double.parseDouble(one) == Double.parseDouble(other);
    } catch (NumberFormatException notNumber) {
      return one.equals(other);
    }
  }

  private void count(Node node) {
    bases.copies.count(node.position());
    for (Node.Entry entry : Node.entriesOf(node)) {
      bases.copies.count(entry.key().position());
      count(entry.value());
    }
    if (node instanceof Node.Sequence list) {
      for (Node item : list.items()) {
        count(item);
      }
    }
  }

  /** Tries out each template that no state extends, and returns them as a definition's states. */
  private @Nullable Node unused(Templates templates, StatePath top, boolean library)
      throws Refusal {
    List<Base> unused = templates.all();
    unused.removeAll(bases.used());
    List<Node.Entry> alone = new ArrayList<>();
    budget.restart();
    for (Base template : unused) {
      Position at = template.declaration.start();
      states = 0;
      state(template.written, top.child(template.name, at), templates, true);
      // A template's name need not be one that a state could have.
      alone.add(
          new Node.Entry(
              new Node.Scalar("t" + alone.size(), at, at.offset()),
              withoutBases(template.written)));
    }
    unused.removeAll(bases.used());
    for (Base template : unused) {
      // As with other names, what a file inherits may be there for other variants.
      if (!library
          && !bases.isAnyMissing()
          && template.source().equals(machine.position().source())) {
        problems.add(
            Code.UNUSED,
            template.declaration,
            "template " + Words.quote(template.name) + " is never used",
            "Name it in a state's 'extends', or remove it.");
      }
    }
    Position at = machine.position();
    Node.Entry all =
        new Node.Entry(new Node.Scalar("states", at, at.offset()), new Node.Mapping(alone, at));
    return alone.isEmpty() ? null : new Node.Mapping(List.of(all), at);
  }

  /** Returns what a state says itself, less each word that speaks of a base. */
  private Node.Mapping withoutBases(Node.Mapping written) {
    Node.Mapping state = written.without(List.of("extends"));
    List<Node> values = new ArrayList<>();
    for (Node.Entry entry : state.entries()) {
      Node value = entry.value();
      Overlay.Merge merge = Overlay.Merge.STATE.of(entry.keyword());
      if (merge == Overlay.Merge.STATES && value instanceof Node.Mapping children) {
        List<Node.Entry> kept = new ArrayList<>();
        for (Node.Entry child : children.entries()) {
          if (!Overlay.isRemoved(child.value())) {
            kept.add(
                child.value() instanceof Node.Mapping own
                    ? new Node.Entry(child.key(), withoutBases(own))
                    : child);
          }
        }
        value = new Node.Mapping(kept, children.position());
      }
      values.add(merge.isList() ? withoutInherited(value, true) : value);
    }
    return state.withValues(values);
  }
}
