package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells a machine's calls and values as a scenario does. */
final class CallSpelling {
  /** YAML bounds the length of a key. */
  private static final int LONGEST_KEY = 160;

  /** The number to spell as {@code dt}, or null if none is. */
  private final @Nullable Value dt;

  CallSpelling(Model machine) {
    Problems problems = new Problems();
    Value meant = new Queries(machine, problems).value(Node.Scalar.of("", "dt"), ValueType.NUMBER);
    // At a few ticks a second, an argument would too often equal dt by chance.
    boolean telling = machine.tickRate() > 10 && Value.of(1.0 / machine.tickRate()).equals(meant);
    this.dt = telling ? meant : null;
  }

  /** Returns a call, or null if it has text with every kind of quote, which has no spelling. */
  @Nullable String call(Signature name, List<Value> arguments) {
    List<String> parts = new ArrayList<>();
    for (Value argument : arguments) {
      String text = argument.text();
      if (text.contains("'")
          && text.contains("\"")
          && text.chars().anyMatch(c -> c >= 0x201C && c <= 0x201E)) {
        return null;
      }
      parts.add(argument.equals(dt) ? "dt" : argument.expression());
    }
    return name.name() + (parts.isEmpty() ? "" : "(" + String.join(", ", parts) + ")");
  }

  /** Returns a call as a key of {@code set}, or null if it cannot be one. */
  @Nullable String key(Signature name, List<Value> arguments) {
    String call = call(name, arguments);
    return call == null || call.length() > LONGEST_KEY ? null : call;
  }

  /** Returns a send as YAML for an item of {@code send}. */
  static String send(TickEvent.Sent send) {
    List<String> fields = new ArrayList<>();
    send.fields().values().forEach(field -> fields.add(field.expression()));
    String call = send.trigger() + (fields.isEmpty() ? "" : "(" + String.join(", ", fields) + ")");
    if (send.ticks() == 1) {
      return YamlWriter.scalar(call);
    }
    String after = Ticks.isForever(send.ticks()) ? "1 / 0" : send.ticks() + " ticks";
    return "{trigger: " + YamlWriter.scalar(call) + ", after: " + after + "}";
  }

  static String value(Value value) {
    return value.type() == ValueType.TEXT ? value.text() : value.expression();
  }
}
