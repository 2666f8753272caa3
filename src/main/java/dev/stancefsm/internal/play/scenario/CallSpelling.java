package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** Returns the entries of a step that give some inputs. */
  List<String> entries(List<Input> inputs) {
    Map<String, String> set = new LinkedHashMap<>();
    Map<String, String> params = new LinkedHashMap<>();
    Set<String> resetParams = new LinkedHashSet<>();
    Map<String, String> vars = new LinkedHashMap<>();
    Set<String> cancel = new LinkedHashSet<>();
    List<TickEvent.Sent> sent = new ArrayList<>();
    for (Input input : inputs) {
      if (input instanceof TickEvent.AnswerSet setting) {
        String key = key(setting.name(), setting.arguments());
        set.put(key == null ? setting.name().name() : key, value(setting.answer()));
      } else if (input instanceof ParamChange change) {
        Value value = change.value();
        if (value == null) {
          resetParams.add(change.name());
        } else {
          params.put(change.name(), value(value));
        }
      } else if (input instanceof TickEvent.Assigned assigned) {
        vars.put(assigned.variable(), value(assigned.value()));
      } else if (input instanceof TickEvent.Cancelled cancelled) {
        // A step cancels before it sends, so sends that came first are left out.
        cancel.add(cancelled.trigger());
        sent.removeIf(earlier -> earlier.trigger().equals(cancelled.trigger()));
      } else {
        sent.add((TickEvent.Sent) input);
      }
    }
    List<String> sends = new ArrayList<>();
    sent.forEach(each -> sends.add(send(each)));
    List<String> entries =
        new ArrayList<>(
            List.of(
                set.isEmpty() ? "" : "set: " + YamlWriter.map(set),
                params.isEmpty() ? "" : "params: " + YamlWriter.map(params),
                resetParams.isEmpty() ? "" : "reset_params: " + YamlWriter.oneOrList(resetParams),
                vars.isEmpty() ? "" : "vars: " + YamlWriter.map(vars),
                cancel.isEmpty() ? "" : "cancel: " + YamlWriter.oneOrList(cancel),
                sends.isEmpty()
                    ? ""
                    : "send: "
                        + (sends.size() == 1
                            ? sends.get(0)
                            : "[" + String.join(", ", sends) + "]")));
    entries.removeIf(String::isEmpty);
    return entries;
  }

  private static String send(TickEvent.Sent send) {
    List<String> fields = new ArrayList<>();
    send.fields().values().forEach(field -> fields.add(field.expression()));
    String call = send.trigger() + (fields.isEmpty() ? "" : "(" + String.join(", ", fields) + ")");
    if (send.ticks() == 1) {
      return YamlWriter.scalar(call);
    }
    String after = Ticks.isForever(send.ticks()) ? "1 / 0" : send.ticks() + " ticks";
    return "{trigger: " + YamlWriter.scalar(call) + ", after: " + after + "}";
  }

  private static String value(Value value) {
    return value.type() == ValueType.TEXT ? value.text() : value.expression();
  }
}
