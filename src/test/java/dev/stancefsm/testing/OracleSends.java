package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The {@link Oracle}'s triggers, their fields and the sends that wait. */
final class OracleSends {
  /** One send, with every field by its whole name, and the root's clock when it may arrive. */
  record Sent(String trigger, Map<String, Value> fields, long due) {}

  final Set<String> triggers = new HashSet<>();
  final Map<String, Value> fields = new HashMap<>();

  private final Model machine;
  private final List<Sent> waiting = new ArrayList<>();

  private final Map<String, Value> earlierFields = new HashMap<>();

  /** What the root's clock has gained, in parts of a tick. */
  long clock;

  OracleSends(Model machine) {
    this.machine = machine;
    machine.fields().forEach(field -> fields.put(field.name(), field.initial()));
  }

  void add(String trigger, List<Value> given, long delay) {
    List<VarDef> declared =
        machine.triggers().stream()
            .filter(each -> each.name().equals(trigger))
            .findFirst()
            .orElseThrow()
            .fields();
    Map<String, Value> all = new HashMap<>();
    for (int i = 0; i < declared.size(); i++) {
      all.put(declared.get(i).name(), i < given.size() ? given.get(i) : declared.get(i).initial());
    }
    waiting.add(new Sent(trigger, all, clock + (delay - 1) * OraclePauses.TICK));
  }

  void cancel(String trigger) {
    waiting.removeIf(sent -> sent.trigger.equals(trigger));
  }

  /** Raises the sends that are due. */
  void arrive() {
    earlierFields.putAll(fields);
    waiting.stream().filter(sent -> sent.due <= clock).forEach(this::raise);
  }

  /** Puts back those that must wait, and returns the others in the order of sending. */
  List<Sent> admit(Predicate<String> mustWait) {
    List<Sent> due =
        waiting.stream().filter(sent -> sent.due <= clock && !mustWait.test(sent.trigger)).toList();
    waiting.removeAll(due);
    triggers.clear();
    fields.putAll(earlierFields);
    due.forEach(this::raise);
    return due;
  }

  void raise(Sent sent) {
    triggers.add(sent.trigger);
    fields.putAll(sent.fields);
  }
}
