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

/** The {@link Oracle}'s triggers, their fields and the sends that wait. */
final class OracleSends {
  /** One send, with every field by its whole name. */
  record Sent(String trigger, Map<String, Value> fields, long due) {}

  final Set<String> triggers = new HashSet<>();
  final Map<String, Value> fields = new HashMap<>();

  private final Model machine;
  private final List<Sent> waiting = new ArrayList<>();

  OracleSends(Model machine) {
    this.machine = machine;
    machine.fields().forEach(field -> fields.put(field.name(), field.initial()));
  }

  void add(String trigger, List<Value> given, long due) {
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
    waiting.add(new Sent(trigger, all, due));
  }

  void cancel(String trigger) {
    waiting.removeIf(sent -> sent.trigger.equals(trigger));
  }

  /** Returns the sends that are due, in the order of sending, and raises each. */
  List<Sent> arrive(long tick) {
    List<Sent> due = waiting.stream().filter(sent -> sent.due <= tick).toList();
    waiting.removeAll(due);
    due.forEach(this::raise);
    return due;
  }

  void raise(Sent sent) {
    triggers.add(sent.trigger);
    fields.putAll(sent.fields);
  }
}
