package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Use;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the rows of sheets: those of a {@code table} as states, and {@code variants} as
 * params.
 */
final class TableExpander {
  private static final List<String> STATE_KEYS =
      List.of("extends", "tags", "description", "formerly");
  private static final List<String> SECTIONS = List.of("params", "conditions", "values");
  private static final Pattern WORD = Pattern.compile("[^\\s,;]+");
  private static final Pattern ITEM = Pattern.compile("[^\\s,;]([^,;\\r\\n]*[^\\s,;])?");

  /** Gives the bases that some names stand for, in the order of laying. */
  interface Lineages {
    List<Lineage.Layer> of(List<Node.Scalar> links) throws Refusal;
  }

  /** A name that a row's bases declare, under one of the sections. */
  private record Declared(String section, Node.Entry entry) {}

  final List<Table> read = new ArrayList<>();

  private final BaseFiles files;
  private final Collection<Link> restated;
  private final Problems problems;

  TableExpander(BaseFiles files, Collection<Link> restated, Problems problems) {
    this.files = files;
    this.restated = restated;
    this.problems = problems;
  }

  private Table open(Node written, Shape shape, @Nullable String owner, Collection<String> names)
      throws Refusal {
    for (Node.Entry entry : Node.entriesOf(written)) {
      if (shape.key(entry.keyword()) == null) {
        throw new Refusal(
            Code.UNKNOWN_KEY,
            entry.key().span().written(),
            "a sheet has no key " + Words.quote(entry.key().text()),
            problems.suggest(
                entry.key().text(),
                shape.keys(),
                "Its keys are: " + Words.list(shape.keys()) + "."));
      }
    }
    Node file = written instanceof Node.Scalar ? written : written.under("file");
    Node name = written.under("name");
    Node columns = written.under("columns");
    if (!(file instanceof Node.Scalar link)
        || !(name == null || name instanceof Node.Scalar)
        || !(columns == null || columns instanceof Node.Mapping)) {
      throw new Refusal(
          Code.BAD_VALUE,
          written.span().written(),
          "a sheet is named by one 'file', perhaps with the 'name' of one column and a map of 'columns'",
          "Write it as in {file: moves.csv, name: Move, columns: {Start up frame: startup}}.");
    }
    Source source = files.sheet(link);
    Header header = Header.find(source, names, (Node.Scalar) name, Node.entriesOf(columns));
    Table table = new Table(Sheet.read(source, header.separator), header, owner, problems);
    read.add(table);
    return table;
  }

  /**
   * Returns a table's rows as states that extend its bases.
   *
   * @param outer the written value of each param of the table's own state and those around it
   */
  Node.Mapping states(
      Node written,
      String owner,
      Lineages lineages,
      Function<String, @Nullable String> outer,
      Collection<String> templateNames)
      throws Refusal {
    List<Node.Scalar> common =
        written instanceof Node.Mapping map ? Base.links(map, false) : List.of();
    List<String> likely = new ArrayList<>(STATE_KEYS);
    likely.addAll(declared(lineages.of(common)).keySet());
    likely.addAll(templateNames);
    Table table = open(written, Shape.TABLE, owner, likely);

    int basesColumn = table.header.indexOfBases();
    Map<String, Map<String, Declared>> byBases = new LinkedHashMap<>();
    byBases.put("", declared(lineages.of(common)));
    for (Sheet.Row row : basesColumn < 0 ? List.<Sheet.Row>of() : table.body()) {
      if (!byBases.containsKey(row.text(basesColumn))
          && table.cells.isSound(row.cell(basesColumn))) {
        byBases.put(
            row.text(basesColumn), declared(lineages.of(links(common, row.cell(basesColumn)))));
      }
    }
    Map<String, String> known = new LinkedHashMap<>();
    byBases.values().forEach(names -> names.keySet().forEach(name -> known.put(name, name)));
    STATE_KEYS.forEach(key -> known.put(key, key));
    table.read(known);

    List<Node.Entry> states = new ArrayList<>();
    int nameColumn = table.header.nameColumn(table.body());
    Map<String, ParamType> types = new HashMap<>();
    for (Sheet.Row row : table.rows().values()) {
      String bases = basesColumn < 0 ? "" : row.text(basesColumn);
      Map<String, Declared> names = byBases.getOrDefault(bases, Map.of());
      Function<String, @Nullable String> params =
          name -> names.containsKey(name) ? paramText(names.get(name)) : outer.apply(name);
      Function<String, ParamType> typeOf =
          name ->
              types.computeIfAbsent(
                  bases + "\n" + name,
                  unused -> ParamType.of(String.valueOf(params.apply(name)), params));
      Node.Scalar name = row.cell(nameColumn);
      List<Node.Scalar> links =
          basesColumn < 0 || !byBases.containsKey(bases)
              ? common
              : links(common, row.cell(basesColumn));
      states.add(new Node.Entry(name, state(table, row, name, links, names, typeOf)));
    }
    Node.Mapping all = new Node.Mapping(states, table.headerRow().cell(0).position());
    Use use = written.position().use();
    return use == null ? all : all.in(use);
  }

  private static @Nullable String paramText(Declared name) {
    return name.section.equals("params") && name.entry.value() instanceof Node.Scalar value
        ? value.text()
        : null;
  }

  private static Map<String, Declared> declared(List<Lineage.Layer> layers) {
    Map<String, Declared> names = new LinkedHashMap<>();
    for (Lineage.Layer layer : layers) {
      for (String section : SECTIONS) {
        for (Node.Entry entry : Node.entriesOf(layer.base().body.under(section))) {
          if (!(entry.value() instanceof Node.Empty) || !names.containsKey(entry.key().text())) {
            names.put(entry.key().text(), new Declared(section, entry));
          }
        }
      }
    }
    return names;
  }

  private static List<Node.Scalar> links(List<Node.Scalar> common, Node.Scalar cell) {
    List<Node.Scalar> links = new ArrayList<>(common);
    links.addAll(split(cell, WORD));
    return links;
  }

  private static List<Node.Scalar> split(Node.Scalar cell, Pattern item) {
    List<Node.Scalar> items = new ArrayList<>();
    for (Matcher found = item.matcher(cell.text()); found.find(); ) {
      Span span = cell.span(found.start(), found.end());
      items.add(new Node.Scalar(found.group(), span.start(), span.end()));
    }
    return items;
  }

  private Node.Mapping state(
      Table table,
      Sheet.Row row,
      Node.Scalar name,
      List<Node.Scalar> links,
      Map<String, Declared> names,
      Function<String, ParamType> types) {
    Position at = name.position();
    List<Node.Entry> keys = new ArrayList<>();
    if (!links.isEmpty()) {
      keys.add(entry("extends", new Node.Sequence(List.copyOf(links), at)));
    }
    Map<String, List<Node.Entry>> sections = new LinkedHashMap<>();
    table
        .columns()
        .forEach(
            (key, column) -> {
              Node.Scalar cell = row.cell(column.index());
              Declared declared = names.get(key);
              boolean given = !cell.text().isEmpty() && table.cells.isSound(cell);
              if (STATE_KEYS.contains(key)) {
                if (given && !key.equals("extends")) {
                  keys.add(
                      entry(
                          key,
                          key.equals("description")
                              ? cell
                              : new Node.Sequence(
                                  List.copyOf(split(cell, key.equals("tags") ? WORD : ITEM)),
                                  cell.position())));
                }
              } else if (declared != null) {
                Node value = given ? cell : null;
                if (declared.section.equals("params")) {
                  table.noteType(column, types.apply(key));
                  value = given ? table.cells.literal(cell, column, types.apply(key)) : null;
                }
                sections
                    .computeIfAbsent(declared.section, unused -> new ArrayList<>())
                    .add(
                        new Node.Entry(
                            new Node.Scalar(key, column.name().position(), column.name().end()),
                            value != null ? value : new Node.Empty(cell.position())));
              } else if (given) {
                problems.add(
                    Code.UNKNOWN_NAME,
                    cell.span(),
                    Words.quote(cell.text())
                        + " would do nothing, since the bases of "
                        + Words.quote(name.text())
                        + " have no "
                        + Words.quote(key),
                    "Empty the cell, or give the row a base that has it.");
              }
            });
    sections.forEach((section, entries) -> keys.add(entry(section, new Node.Mapping(entries, at))));
    return new Node.Mapping(keys, at);
  }

  static Node.Entry entry(String key, Node value) {
    return new Node.Entry(new Node.Scalar(key, value.position(), value.position().offset()), value);
  }

  /** Reads the variants of a definition that is written out. */
  Variants variants(Node written, Document tree) throws Refusal {
    Map<String, Node.Entry> params = new LinkedHashMap<>();
    Map<String, Node.Scalar> states = new HashMap<>();
    gather(tree.root(), "", params, states);
    Map<String, String> known = new LinkedHashMap<>();
    for (String full : params.keySet()) {
      // A state may be named by any tail of its path.
      for (int dot = full.indexOf('.');
          dot != full.lastIndexOf('.');
          dot = full.indexOf('.', dot + 1)) {
        known.merge(full.substring(dot + 1), full, (one, other) -> "");
      }
    }
    params.keySet().forEach(full -> known.put(full, full));
    Table table = open(written, Shape.VARIANTS, null, known.keySet());
    table.read(known);

    Map<String, List<Node.Entry>> rows = new LinkedHashMap<>();
    table.rows().keySet().forEach(name -> rows.put(name, new ArrayList<>()));
    table
        .columns()
        .forEach(
            (full, column) -> {
              Node.Entry param = Objects.requireNonNull(params.get(full));
              link(column.name(), full, param.key(), states);
              ParamType type = ParamType.of(textOf(param), name -> find(name, full, params, known));
              table.noteType(column, type);
              Node.Scalar key =
                  new Node.Scalar(full, column.name().position(), column.name().end());
              table
                  .rows()
                  .forEach(
                      (name, row) -> {
                        Node value =
                            row.text(column.index()).isEmpty()
                                ? null
                                : table.cells.literal(row.cell(column.index()), column, type);
                        if (value != null) {
                          Objects.requireNonNull(rows.get(name)).add(new Node.Entry(key, value));
                        }
                      });
            });
    return new Variants(rows, tree);
  }

  private static String textOf(Node.Entry param) {
    return param.value() instanceof Node.Scalar value ? value.text() : "";
  }

  /** Looks a param up from the state of another outwards. */
  private static @Nullable String find(
      String name, String from, Map<String, Node.Entry> params, Map<String, String> known) {
    Node.Entry found = null;
    for (int dot = from.length(); found == null && dot >= 0; ) {
      dot = from.lastIndexOf('.', dot - 1);
      found = params.get(from.substring(0, dot + 1) + name);
    }
    found = found != null ? found : params.get(known.get(name));
    return found == null ? null : textOf(found);
  }

  /** Ties each part of a header to its declaration, so that a rename finds it. */
  private void link(
      Node.Scalar header, String full, Node.Scalar param, Map<String, Node.Scalar> states) {
    Node.Scalar declaration = param;
    String path = full;
    for (int end = header.text().length(); end > 0 && declaration != null; ) {
      int start = header.text().lastIndexOf('.', end - 1) + 1;
      restated.add(new Link(header.span(start, end).written(), declaration.span().written()));
      path = path.substring(0, Math.max(0, path.lastIndexOf('.')));
      declaration = states.get(path);
      end = start - 1;
    }
  }

  private static void gather(
      Node state, String prefix, Map<String, Node.Entry> params, Map<String, Node.Scalar> states) {
    Node.entriesOf(state.under("params"))
        .forEach(param -> params.put(prefix + param.key().text(), param));
    for (String key : List.of("states", "layers")) {
      for (Node.Entry child : Node.entriesOf(state.under(key))) {
        states.put(prefix + child.key().text(), child.key());
        gather(child.value(), prefix + child.key().text() + ".", params, states);
      }
    }
  }
}
