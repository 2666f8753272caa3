package dev.stancefsm.cli.minimize;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.document.YamlWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes what a plan keeps of a machine as one YAML file. It copies from the expanded tree, so each
 * expression keeps its spelling and its place, and with them what its names mean.
 */
final class DefinitionWriter {
  /** The keys that are written anew or left out. */
  private static final Set<String> NOT_COPIED =
      Set.of(
          "$schema",
          "format",
          "machine",
          "tick_rate",
          "triggers",
          "renamed",
          "formerly",
          "transitions",
          "initial",
          "states",
          "layers");

  private static final Pattern IT = Pattern.compile("(?U)'[^']*'|\"[^\"]*\"|[\\w.]+it\\b|\\bit\\b");

  private final Plan plan;
  private final Model machine;
  private final YamlWriter out = new YamlWriter();

  /** By state id. */
  private final List<Node> written = new ArrayList<>();

  private int states;

  DefinitionWriter(Plan plan) {
    this.plan = plan;
    this.machine = plan.machine;
    gather(
        Objects.requireNonNull(
                Compiler.compile(machine.origin(), Catalog.of(machine.gameNames())).tree())
            .root());
    out.entry("machine", YamlWriter.blockScalar(machine.name()));
    out.entry("tick_rate", Integer.toString(machine.tickRate()));

    section(
        "renamed",
        machine.renamed().entrySet(),
        each -> out.entry(each.getKey(), YamlWriter.scalar(each.getValue())));
    state(machine.root());
  }

  String text() {
    return out.text();
  }

  /** Returns how many states it wrote, not counting the root. */
  int states() {
    return states;
  }

  private void gather(Node state) {
    written.add(state);
    Node.entriesOf(state.under("states")).forEach(child -> gather(child.value()));
    Node.entriesOf(state.under("layers")).forEach(child -> gather(child.value()));
  }

  /** Gathers a state's triggers by name, with those of the states inside it that go. */
  private void gatherTriggers(StateDef state, Map<String, String> found) {
    for (Node item : Node.itemsOf(written.get(state.id()).under("triggers"))) {
      if (item instanceof Node.Scalar name) {
        found.putIfAbsent(name.text(), YamlWriter.flow(name));
      }
      for (Node.Entry entry : Node.entriesOf(item)) {
        if (!Node.entriesOf(entry.value()).isEmpty() || !found.containsKey(entry.key().text())) {
          found.put(
              entry.key().text(),
              YamlWriter.flow(new Node.Mapping(List.of(entry), item.position())));
        }
      }
    }
    state.children().stream()
        .filter(child -> !plan.stays(child))
        .forEach(child -> gatherTriggers(child, found));
  }

  private void state(StateDef state) {
    Node node = written.get(state.id());
    boolean reachable = plan.isReachable(state);
    Set<String> formerly = plan.formerly(state);
    if (!formerly.isEmpty()) {
      out.entry("formerly", YamlWriter.list(formerly));
    }
    Map<String, String> triggers = new LinkedHashMap<>();
    gatherTriggers(state, triggers);
    if (!triggers.isEmpty()) {
      out.gap();
      out.entry("triggers", "[" + String.join(", ", triggers.values()) + "]");
    }
    for (Node.Entry entry : Node.entriesOf(node)) {
      // Of a state that cannot be reached, only its declarations are kept.
      if (!NOT_COPIED.contains(entry.keyword())
          && (reachable || Shape.FILE.under(entry).declares())) {
        copy(entry.keyword(), entry.value());
      }
    }
    List<StateDef> children = plan.children(state);
    if (reachable) {
      Map<String, Node> items = new HashMap<>();
      Node.itemsOf(node.under("transitions"))
          .forEach(item -> items.put(item.position().toString(), item));
      section(
          "transitions",
          plan.transitions(state),
          each ->
              out.item(
                  transition(each, Objects.requireNonNull(items.get(each.position().toString())))));
      // An initial state that cannot be reached is never asked for.
      if (state.isExclusive() && plan.isReachable(state.initial())) {
        StateDef initial = plan.survivor(state.initial());
        if (initial != children.get(0)) {
          out.entry("initial", YamlWriter.scalar(initial.name()));
        }
      }
    }
    states += children.size();
    section(
        state.isLayered() ? "layers" : "states",
        children,
        child -> out.block(child.name(), () -> state(child)));
  }

  private void copy(String key, Node value) {
    if (key.equals("tags")) {
      out.entry(key, YamlWriter.flow(value));
    } else if (value instanceof Node.Sequence list) {
      section(key, list.items(), item -> out.item(line(item)));
    } else if (value instanceof Node.Mapping map) {
      section(key, map.entries(), entry -> out.entry(entry.key().text(), line(entry.value())));
    } else if (value instanceof Node.Scalar) {
      out.entry(key, line(value));
    }
  }

  private static String line(Node value) {
    return value instanceof Node.Scalar scalar
        ? YamlWriter.blockScalar(scalar.text())
        : YamlWriter.flow(value);
  }

  /** Writes a block with a line for each item, or nothing if there are none. */
  private <T> void section(String key, Collection<T> items, Consumer<T> writer) {
    if (!items.isEmpty()) {
      out.gap();
      out.block(key, () -> items.forEach(writer));
    }
  }

  private String transition(TransitionDef transition, Node node) {
    List<String> fields = new ArrayList<>();
    TransitionDef.Each each = transition.each();
    for (Node.Entry entry :
        Node.entriesOf(
            each == null
                ? node
                : bound(((Node.Mapping) node).without(List.of("each")), each.it()))) {
      fields.add(
          YamlWriter.field(
              entry.keyword(),
              entry.is("to")
                  ? targets(transition, entry.value())
                  : YamlWriter.flow(entry.value())));
    }
    return YamlWriter.braces(fields);
  }

  /** Returns a part of a transition with a state's path in place of the word {@code it}. */
  private static Node bound(Node part, StateDef it) {
    if (part instanceof Node.Mapping map) {
      return map.withValues(
          map.entries().stream()
              .map(entry -> entry.is("description") ? entry.value() : bound(entry.value(), it))
              .toList());
    } else if (part instanceof Node.Scalar value) {
      String text =
          IT.matcher(value.text())
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          found.group().equals("it") ? it.path() : found.group()));
      return new Node.Scalar(text, value.position(), value.end());
    }
    return new Node.Sequence(
        Node.itemsOf(part).stream().map(item -> bound(item, it)).toList(), part.position());
  }

  /** Taking states away never changes what a reference to one that stays means. */
  private String targets(TransitionDef transition, Node to) {
    StateDef target = transition.targets().size() == 1 ? transition.targets().get(0) : null;
    if (target == null || plan.survivor(target) == target) {
      return YamlWriter.flow(to);
    }
    StateDef survivor = plan.survivor(target);
    StateDef byName = machine.index().find(transition.source(), survivor.name());
    return YamlWriter.scalar(survivor.equals(byName) ? survivor.name() : survivor.path());
  }
}
