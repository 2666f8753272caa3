package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads rules and assumptions, and checks their names against a machine. */
final class RuleReader {
  private static final int MAX_SENDS = 32;

  private final Executable executable;
  private final Model machine;
  private final Problems problems;
  private final Queries queries;

  RuleReader(Executable executable, Problems problems, List<Reference> references) {
    this.executable = executable;
    this.machine = executable.model();
    this.problems = problems;
    this.queries = new Queries(machine, Map.of(), problems, references);
  }

  /** Returns null after reporting an error. */
  @Nullable Rule rule(Fields rule, Node node, String name, Assumptions assumed) {
    Rule.Kind kind = kind(rule, node);
    Expr condition = kind == null ? null : condition(rule, kind.key());
    if (kind == null || condition == null) {
      return null;
    }
    boolean after = kind == Rule.Kind.AFTER;
    Expr then = kind.needs.isEmpty() ? null : condition(rule, kind.needs.get(0));
    Expr unless = condition(rule, after ? "until" : "unless");
    long ticks = duration(rule.scalar(after ? "for" : "within"), after);
    Set<String> by = null;
    if (rule.has("by")) {
      Set<String> known = new LinkedHashSet<>(names(assumed.sent()));
      known.addAll(Assumptions.questions(machine));
      assumed.written().forEach(variable -> known.add(variable.name()));
      by = among(rule.scalars("by"), known, "nothing that the game sends, answers or writes");
    }
    return new Rule(
        name, node.position(), executable, assumed, kind, condition, then, unless, ticks, by);
  }

  private Rule.@Nullable Kind kind(Fields rule, Node node) {
    for (Rule.Kind kind : Rule.Kind.values()) {
      if (!rule.has(kind.key())) {
        continue;
      }
      String form =
          "It goes with "
              + Words.list(kind.needs)
              + (kind.allows.isEmpty() ? "" : ", and perhaps " + Words.list(kind.allows))
              + ".";
      for (String key :
          Shape.RULE.keys().subList(Shape.RULE.keys().indexOf("never"), Shape.RULE.keys().size())) {
        if (kind.needs.contains(key) && !rule.has(key) && rule.isSound()) {
          problems.add(
              Code.MISSING_VALUE,
              rule.positionOf(kind.key()),
              Words.quote(kind.key()) + " needs " + Words.quote(key),
              form);
        } else if (rule.has(key)
            && !key.equals(kind.key())
            && !kind.needs.contains(key)
            && !kind.allows.contains(key)) {
          problems.add(
              Code.NOT_ALLOWED,
              rule.positionOf(key),
              Words.quote(key) + " does not go with " + Words.quote(kind.key()),
              kind.needs.isEmpty()
                  ? "Remove it, or make it a rule of its own."
                  : Words.quote(kind.key()) + form.substring("It".length()));
        }
      }
      return kind;
    }
    if (rule.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          node.position(),
          "this rule says nothing",
          "Give it one of never, always, after, whenever, can_always_reach and can_happen.");
    }
    return null;
  }

  private @Nullable Expr condition(Fields rule, String key) {
    Node.Scalar source = rule.scalar(key);
    return source == null ? null : queries.condition(source);
  }

  /**
   * A number with no unit would be seconds, which is seldom meant, and would make a rule far too
   * weak.
   */
  private long duration(Node.@Nullable Scalar source, boolean mayBeEndless) {
    Value seconds = source == null ? null : queries.value(source, ValueType.NUMBER);
    if (source == null || seconds == null) {
      return Ticks.FOREVER;
    }
    long ticks = Ticks.length(seconds.number(), machine.tickRate(), 0);
    String text = source.text().trim();
    if (text.matches("[0-9.]+") && ticks > 0) {
      problems.add(
          Code.BAD_VALUE,
          source.span(),
          Words.quote(text) + " has no unit",
          "Write " + text + " ticks or " + text + "s.");
    } else if (!(seconds.number() >= 0) || (mayBeEndless ? ticks == 0 : Ticks.isForever(ticks))) {
      problems.add(
          Code.BAD_VALUE,
          source.span(),
          "no play could break a rule with " + Words.quote(text),
          "Write a length of time such as 0.5s or 30 ticks.");
    }
    return ticks;
  }

  /** Returns assumptions with those that a node makes laid over them. */
  Assumptions assume(@Nullable Node node, Assumptions base) {
    if (node == null) {
      return base;
    }
    Fields assume = new Fields(node, "'assume'", Shape.ASSUME.keys(), problems);
    List<Expr> always = new ArrayList<>(base.always());
    for (Node.Scalar source : assume.scalars("always")) {
      Expr condition = queries.condition(source);
      if (condition != null) {
        always.add(condition);
      }
    }
    List<TriggerDef> sent = base.sent();
    if (assume.has("sent")) {
      Set<String> names = among(assume.scalars("sent"), names(machine.triggers()), "no trigger");
      sent =
          machine.triggers().stream()
              .filter(trigger -> names.contains(trigger.name()))
              .collect(Collectors.toList());
    }
    List<VarDef> written = new ArrayList<>(assume.has("written") ? List.of() : base.written());
    for (Node.Scalar name : assume.scalars("written")) {
      Expr.VarRef variable = queries.variable(name);
      if (variable != null && !written.contains(machine.vars().get(variable.index()))) {
        written.add(machine.vars().get(variable.index()));
      }
    }
    Set<String> steady = Assumptions.questions(machine);
    if (!(assume.node("steady") instanceof Node.Scalar all
        && all.text().trim().equalsIgnoreCase("all"))) {
      steady =
          assume.has("steady")
              ? among(assume.scalars("steady"), steady, "nothing that the machine asks the game")
              : base.steady();
    }
    int sends = (int) assume.whole("sends", 0, MAX_SENDS, base.sends());
    return new Assumptions(always, numbers(assume, base, written), sends, sent, steady, written);
  }

  private Map<String, Assumptions.Numbers> numbers(
      Fields assume, Assumptions base, List<VarDef> written) {
    Set<String> known = new LinkedHashSet<>();
    machine.gameNames().stream()
        .filter(name -> name.kind() == Signature.Kind.NUMBER)
        .forEach(name -> known.add(name.name()));
    for (List<VarDef> holders : List.of(machine.fields(), written)) {
      holders.stream()
          .filter(each -> each.initial().type() == ValueType.NUMBER)
          .forEach(each -> known.add(each.name()));
    }
    Map<String, Assumptions.Numbers> numbers = new LinkedHashMap<>(base.numbers());
    for (Node.Entry entry : assume.named("numbers")) {
      Set<String> name =
          among(List.of(entry.key()), known, "no number that the game answers, sends or writes");
      Assumptions.Numbers values = values(entry);
      if (values != null) {
        name.forEach(found -> numbers.put(found, values));
      }
    }
    return numbers;
  }

  private Assumptions.@Nullable Numbers values(Node.Entry entry) {
    List<Node> items = Node.itemsOf(entry.value());
    boolean span =
        items.size() == 1 && items.get(0) instanceof Node.Scalar one && one.text().contains("..");
    List<Double> values = new ArrayList<>();
    int errors = problems.errorCount();
    for (Node.Scalar item : Fields.scalars(items, entry.key().text(), problems)) {
      for (String text : span ? item.text().split("\\.\\.", -1) : new String[] {item.text()}) {
        Node.Scalar part = span ? new Node.Scalar(text.trim(), item.position(), item.end()) : item;
        Value value =
            text.trim().isEmpty() ? Value.of(Double.NaN) : queries.value(part, ValueType.NUMBER);
        values.add(value == null ? 0 : value.number() + 0.0);
      }
    }
    if (problems.errorCount() > errors) {
      return null;
    } else if (values.isEmpty()
        || !values.stream().allMatch(Double::isFinite)
        || (span
            && (values.size() != 2
                || values.get(0) > values.get(1)
                || values.get(0) % 1 != 0
                || values.get(1) % 1 != 0))) {
      problems.add(
          Code.BAD_VALUE,
          items.isEmpty() ? entry.key().span() : entry.value().span(),
          "these are no values for " + Words.quote(entry.key().text()),
          "Write a list such as [-1, 0, 0.5], or the least and the greatest whole number, as in 0..18.");
      return null;
    }
    return new Assumptions.Numbers(span ? values : List.copyOf(new TreeSet<>(values)), span);
  }

  private static List<String> names(List<TriggerDef> triggers) {
    return triggers.stream().map(TriggerDef::name).collect(Collectors.toList());
  }

  /** Returns the full names that some are, and reports each that is not known. */
  private Set<String> among(List<Node.Scalar> names, Collection<String> known, String whatItIsNot) {
    Set<String> found = new LinkedHashSet<>();
    for (Node.Scalar name : names) {
      String full =
          known.contains(name.text()) ? name.text() : executable.nameIndex().fullName(name.text());
      if (known.contains(full)) {
        queries.mentionName(name);
        found.add(full);
      } else {
        problems.add(
            Code.UNKNOWN_NAME,
            name.span(),
            Words.quote(name.text()) + " is " + whatItIsNot,
            problems.suggest(name.text(), known, "Those are: " + Words.list(known) + "."));
      }
    }
    return found;
  }
}
