package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** What the page has given a machine since its last restart, from which it can be played again. */
final class PlayedInputs {
  /** A trigger that was sent after a tick, with the fields that were given, by their own names. */
  record Send(long tick, String trigger, Map<String, Value> fields) {
    /** Sends it, as far as the machine still has the trigger and its fields. */
    void to(Instance machine) {
      Directory names = machine.executable().directory();
      int index = names.find(Cell.Kind.TRIGGER, trigger);
      if (index >= 0) {
        long[] bits = machine.defaultFields(index);
        List<VarDef> declared = machine.model().triggers().get(index).fields();
        for (int i = 0; i < declared.size(); i++) {
          Value given = fields.get(names.fieldNames(index).get(i));
          if (given != null && fits(given, declared.get(i))) {
            bits[i] = declared.get(i).bits(given);
          }
        }
        machine.send(index, 1, bits);
      }
    }
  }

  /** All the answers, as they were from after a tick on. */
  private final NavigableMap<Long, Map<String, Value>> answers = new TreeMap<>();

  private final List<Send> sends = new ArrayList<>();

  static boolean fits(Value value, VarDef field) {
    return value.type() == field.initial().type()
        && (field.words().isEmpty() || field.words().contains(value.text()));
  }

  void restart(Map<String, Value> values) {
    sends.clear();
    answers.clear();
    answers.put(0L, values);
  }

  void answered(long tick, Map<String, Value> values) {
    answers.put(tick, values);
  }

  void sent(Send send) {
    sends.add(send);
  }

  /**
   * Returns the answers with which a tick ran. Those from before the first are also the start's.
   */
  Map<String, Value> answersIn(long tick) {
    return Objects.requireNonNull(answers.floorEntry(Math.max(0, tick - 1))).getValue();
  }

  /** Forgets what was given after a tick had run. */
  void rewindTo(long tick) {
    answers.tailMap(Math.max(1, tick), true).clear();
    sends.removeIf(send -> send.tick() >= tick);
  }

  /** Gives a machine the sends that came after the tick that it has just run. */
  void resend(Instance machine) {
    sends.stream()
        .filter(send -> send.tick() == machine.tickCount())
        .forEach(send -> send.to(machine));
  }

  /** Plays a new machine from its start up to a tick. */
  void play(Instance machine, Switches game, long ticks) {
    game.restore(answersIn(0));
    machine.start();
    while (machine.tickCount() < ticks) {
      Map<String, Value> changed = answers.get(machine.tickCount());
      if (changed != null) {
        game.restore(changed);
      }
      resend(machine);
      machine.tick();
    }
  }
}
