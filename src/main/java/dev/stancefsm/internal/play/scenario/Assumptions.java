package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the game may do in a play.
 *
 * @param always a play in which one of these fails is left out
 * @param numbers by the name of a game's number, a field or a written var; any other may be any
 *     finite number
 * @param sends the most that the game makes for one tick
 * @param steady the names whose answers do not change within a tick
 * @param written the vars that the game writes between ticks
 */
public record Assumptions(
    List<Expr> always,
    Map<String, Numbers> numbers,
    int sends,
    List<TriggerDef> sent,
    Set<String> steady,
    List<VarDef> written) {
  static final int DEFAULT_SENDS = 3;

  /** The whole numbers from the first to the last if it is a span, or else just those listed. */
  public record Numbers(List<Double> ascending, boolean span) {
    @Override
    public String toString() {
      List<String> words = ascending.stream().map(Words::number).collect(Collectors.toList());
      return span ? String.join("..", words) : words.toString();
    }
  }

  /** Returns what is assumed of a machine's game if nothing is said. */
  public static Assumptions byDefault(Model machine) {
    List<TriggerDef> sent = new ArrayList<>(machine.triggers());
    Walk.actions(machine, Action.Send.class)
        .forEach(send -> sent.remove(machine.triggers().get(send.trigger().index())));
    List<VarDef> written = new ArrayList<>(machine.vars());
    Walk.actions(machine, Action.Assign.class)
        .forEach(assign -> written.remove(machine.vars().get(assign.target().index())));
    return new Assumptions(List.of(), Map.of(), DEFAULT_SENDS, sent, Set.of(), written);
  }

  /** Returns the names that a machine asks the game for. */
  public static Set<String> questions(Model machine) {
    return machine.gameNames().stream()
        .filter(
            name -> name.kind() != Signature.Kind.ACTION && name.kind() != Signature.Kind.SENSOR)
        .map(Signature::name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public Assumptions withSteady(Set<String> names) {
    return new Assumptions(always, numbers, sends, sent, names, written);
  }

  /** Returns a line for each assumption that bears on a machine. */
  public List<String> lines(Model machine) {
    List<String> lines = new ArrayList<>();
    always.forEach(condition -> lines.add("always " + ExprText.of(condition)));
    List<String> open = new ArrayList<>();
    machine.gameNames().stream()
        .filter(name -> name.kind() == Signature.Kind.NUMBER)
        .forEach(name -> open.add(name.name()));
    List<VarDef> holders = new ArrayList<>(written);
    sent.forEach(trigger -> holders.addAll(trigger.fields()));
    holders.stream()
        .filter(each -> each.initial().type() == ValueType.NUMBER)
        .forEach(each -> open.add(each.name()));
    open.removeAll(numbers.keySet());
    numbers.forEach((name, values) -> lines.add(name + " is in " + values));
    add(lines, "", open, " may be any finite number");
    List<String> triggers = sent.stream().map(TriggerDef::name).collect(Collectors.toList());
    add(lines, "the game sends ", triggers, ", at most " + sends + " for a tick");
    add(
        lines,
        "the game writes ",
        written.stream().map(VarDef::name).collect(Collectors.toList()),
        " between ticks");
    Set<String> changing = questions(machine);
    changing.removeAll(steady);
    if (changing.isEmpty() && !steady.isEmpty()) {
      lines.add("no answer changes within a tick");
    } else if (!changing.isEmpty()) {
      add(lines, "", steady, " cannot change within a tick");
      lines.add(
          (steady.isEmpty() ? "any" : "any other") + " answer may change after a game action");
    }
    return lines;
  }

  private static void add(
      List<String> lines, String before, Collection<String> names, String after) {
    if (!names.isEmpty()) {
      lines.add(before + String.join(", ", names) + after);
    }
  }
}
