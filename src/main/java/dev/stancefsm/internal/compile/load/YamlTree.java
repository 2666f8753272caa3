package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/**
 * Builds the tree of a YAML file from SnakeYAML's events. Jackson's tokens would hide each value's
 * anchor, tag and quoting.
 */
final class YamlTree {
  /** Ends a first reading that has met a call cut by a comma. */
  static final class CutCall extends RuntimeException {
    CutCall() {
      super(null, null, false, false);
    }
  }

  private final Source source;
  private final boolean joinsCalls;
  private final Budget budget;
  private final Problems problems;
  private final YamlText text;
  private final Parser parser;
  private final Indentation indentation;
  private final YamlTraps traps;

  private final Map<String, Node> anchors = new HashMap<>();

  /** How many brackets are open. */
  private int brackets;

  /** The last event that was read whole, and the offset at which the latest document began. */
  private @Nullable Event last;

  private int documentStart;

  YamlTree(Source source, Budget budget, Problems problems, boolean joinsCalls) throws Refusal {
    this.joinsCalls = joinsCalls;
    this.source = source;
    this.budget = budget;
    this.problems = problems;
    text = new YamlText(source, joinsCalls);
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    parser = new ParserImpl(text, options);
    indentation = new Indentation(source, problems);
    traps = new YamlTraps(source, problems);
  }

  /** Returns the tree, or null if the problems tell why there is none. */
  @Nullable Node read() throws Refusal {
    Node root = new Node.Empty(source.at(0));
    try {
      while (root instanceof Node.Empty && next()) {
        root = value(0);
      }
      if (!(root instanceof Node.Empty)) {
        refuseOtherDocuments();
      }
    } catch (YAMLException | IllegalArgumentException e) {
      // The scanner throws IllegalArgumentException for an escape that names no character.
      Refusal refusal = YamlErrors.reword(source, e, text.getIndex(), last);
      if (brackets == 0) {
        indentation.check(Math.max(refusal.at().offset(), text.getIndex()));
      }
      if (!indentation.isFaulty()) {
        throw refusal;
      }
    }
    return indentation.isFaulty() ? null : root;
  }

  private void refuseOtherDocuments() {
    int first = documentStart;
    try {
      do {
        if (!advance()) {
          return;
        }
      } while (current() instanceof ScalarEvent scalar && isNothing(scalar));
    } catch (YAMLException e) {
      if (documentStart == first) {
        throw e;
      }
    }
    problems.add(
        Code.EXTRA_DOCUMENT,
        source.at(documentStart),
        "a second document starts here, but a file holds only one",
        "Remove this '---' line, or move what follows it to a file of its own.");
  }

  /** Moves on, and returns false at the end of a list, a map or the file. */
  private boolean next() {
    boolean more = advance() && !(current() instanceof CollectionEndEvent);
    if (brackets > 0) {
      indentation.excuse(start());
    } else {
      indentation.check(start());
    }
    return more;
  }

  /** Moves to the next value, or the end of a list or map. Returns false at the end of the file. */
  private boolean advance() {
    while (!(last instanceof StreamEndEvent)) {
      last = parser.getEvent();
      if (last instanceof NodeEvent || last instanceof CollectionEndEvent) {
        return true;
      } else if (last instanceof DocumentStartEvent) {
        documentStart = start();
      }
    }
    return false;
  }

  private Event current() {
    return Objects.requireNonNull(last);
  }

  private int start() {
    return current().getStartMark().getIndex();
  }

  private Node value(int level) throws Refusal {
    Event event = current();
    if (event instanceof AliasEvent alias) {
      return alias(alias, level);
    }
    Node node;
    if (event instanceof ScalarEvent scalar) {
      Node.Scalar spelt = scalar(scalar, level);
      node = isNothing(scalar) ? traps.empty(spelt) : spelt;
    } else {
      Position position = source.at(start());
      budget.spend(position, level, 0);
      int bracket = ((CollectionStartEvent) event).isFlow() ? 1 : 0;
      brackets += bracket;
      node =
          event instanceof MappingStartEvent ? mapping(position, level) : sequence(position, level);
      brackets -= bracket;
    }
    return anchored((NodeEvent) event, node);
  }

  private Node anchored(NodeEvent event, Node node) {
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), node);
    }
    return node;
  }

  private static boolean isNothing(ScalarEvent event) {
    String value = event.getValue();
    return event.isPlain()
        && (value.isEmpty() || value.equals("~") || value.equals("null"))
        && !"tag:yaml.org,2002:str".equals(event.getTag());
  }

  private Node alias(AliasEvent event, int level) throws Refusal {
    Position position = source.at(start());
    Node node = anchors.get(event.getAnchor());
    if (node == null) {
      throw new Refusal(
          Code.BAD_ALIAS,
          position.wordSpan(),
          "no anchor " + Words.quote("&" + event.getAnchor()) + " ends before this alias",
          new Problems()
              .suggest(
                  event.getAnchor(),
                  new TreeSet<>(anchors.keySet()),
                  "Put the anchor on an earlier value, outside this one. If this is text, quote it."));
    }
    budget.spend(position, level, node);
    return node;
  }

  private Node.Scalar scalar(ScalarEvent event, int level) throws Refusal {
    String raw = source.text();
    int end = event.getEndMark().getIndex();
    int start = event.getAnchor() == null && event.getTag() == null ? start() : pastProperties(end);
    ScalarStyle style = event.getScalarStyle();
    if (style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED) {
      while (end > start && raw.charAt(end - 1) <= ' ') {
        end--;
      }
      indentation.check(start);
      indentation.checkBlock(end, marginAfter(start));
    } else if (event.isPlain() && brackets == 0 && spansLines(event)) {
      indentation.checkBlock(end, depthOfLine(start) + 1);
    } else {
      indentation.excuse(end);
    }
    String value = YamlText.valueOf(event);
    value = event.isPlain() ? Characters.withOrdinarySpaces(value) : value;
    Node.Scalar scalar = budget.scalar(value, source.at(start), end, level);
    if (event.isPlain() && brackets > 0 && !joinsCalls && YamlTraps.isUnfinished(value)) {
      throw new CutCall();
    }
    return event.isPlain() ? traps.plain(scalar, brackets > 0) : scalar;
  }

  private static boolean spansLines(Event event) {
    return event.getStartMark().getLine() != event.getEndMark().getLine();
  }

  /** Counts the spaces and dashes that start the line of an offset. */
  private int depthOfLine(int offset) {
    int from = source.lineStart(source.lineOf(offset));
    int at = from;
    while (at < offset && " -".indexOf(source.text().charAt(at)) >= 0) {
      at++;
    }
    return at - from;
  }

  /** An event starts at its anchor or tag; the value itself comes after them. */
  private int pastProperties(int end) {
    String raw = source.text();
    int at = start();
    while (at < end) {
      char c = raw.charAt(at);
      if (c == '#') {
        at = source.lineEnd(source.lineOf(at));
      } else if (c == '&' || raw.startsWith("!!", at)) {
        while (at < end && raw.charAt(at) > ' ' && !Characters.isBlank(raw, at)) {
          at++;
        }
      } else if (Characters.isLineEnd(c) || Characters.isBlank(raw, at)) {
        at++;
      } else {
        break;
      }
    }
    return Math.min(at, end);
  }

  /** Counts the spaces before the first line of the text block whose header is at an offset. */
  private int marginAfter(int header) {
    String raw = source.text();
    int spaces = 0;
    int at = source.lineEnd(source.lineOf(header));
    for (; at < raw.length() && " \r\n".indexOf(raw.charAt(at)) >= 0; at++) {
      spaces = raw.charAt(at) == ' ' ? spaces + 1 : 0;
    }
    return Math.max(1, spaces);
  }

  private Node sequence(Position position, int level) throws Refusal {
    List<Node> items = new ArrayList<>();
    while (next()) {
      boolean folded =
          current() instanceof ScalarEvent event && event.isPlain() && spansLines(event);
      Node item = traps.item(value(level + 1), folded);
      if (brackets == 0
          || items.isEmpty()
          || !traps.splitsItem(items.get(items.size() - 1), item)) {
        items.add(item);
      }
    }
    return new Node.Sequence(List.copyOf(items), position);
  }

  private Node mapping(Position position, int level) throws Refusal {
    Entries entries = new Entries(problems);
    Node previous = null;
    while (next()) {
      boolean merges =
          current() instanceof ScalarEvent event
              && event.isPlain()
              && event.getValue().equals("<<");
      Node.Scalar key = key(level + 1);
      next();
      Position written = source.at(start());
      Node value = value(level + 1);
      if (merges) {
        merge(entries, value, written);
      } else if (brackets > 0 && traps.lacksSpace(key, value)) {
        entries.add(
            YamlTraps.part(key, 0, key.text().indexOf(':')),
            YamlTraps.part(key, key.text().indexOf(':') + 1, key.text().length()));
      } else if (brackets == 0 || !traps.splitsEntry(previous, key, value)) {
        entries.add(key, value);
        previous = value;
      }
    }
    return entries.toMapping(position);
  }

  private Node.Scalar key(int level) throws Refusal {
    Position position = source.at(start());
    if (current() instanceof CollectionStartEvent) {
      throw YamlErrors.keyIsNoName(position);
    }
    Node key =
        current() instanceof ScalarEvent event
            ? anchored(event, scalar(event, level))
            : value(level);
    if (key instanceof Node.Scalar scalar) {
      return scalar;
    }
    throw YamlErrors.keyIsNoName(position);
  }

  private void merge(Entries entries, Node value, Position written) throws Refusal {
    for (Node other : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
      if (other instanceof Node.Mapping mapping) {
        // A map from an alias is counted already. One written here is copied, so count it again.
        if (mapping.position().offset() >= written.offset()) {
          budget.spend(written, 0, mapping);
        }
        entries.merge(mapping);
      } else {
        problems.add(
            Code.BAD_ALIAS,
            written,
            "'<<' merges keys, but this has none",
            "Give it an alias of a map, as in '<<: *common', or a list of them.");
      }
    }
  }
}
