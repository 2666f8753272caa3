package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the ticks of one shape back into what happened. */
final class TickDecoder {
  /** One call in a shape may have many arguments, so a short record could fill the memory. */
  private static final int MAX_VALUES = 4 * Limits.TOTAL_PARTS;

  private static final Value EMPTY = Value.of("");

  private final Model machine;
  private final List<Signature> signatures;

  /** The params of which a machine can have its own value, which are all that codes count. */
  private final List<ParamDef> params;

  private final int kindBits;
  private final List<Integer> codes = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();

  /**
   * Reads a shape's codes.
   *
   * @param taken the size of the other shapes that are in use
   */
  TickDecoder(Model machine, List<Signature> signatures, Cursor in, int kindBits, int taken) {
    this.kindBits = kindBits;
    this.params = new ArrayList<>(machine.params());
    params.removeIf(param -> param.value().type() == ValueType.TEXT);
    this.machine = machine;
    this.signatures = signatures;
    int begins = 0;
    while (in.hasMore()) {
      int code = in.below(Integer.MAX_VALUE);
      if (index(code) >= indexes(kind(code), begins > 0) || taken + size() > MAX_VALUES) {
        throw in.damaged("a tick does not fit the definition");
      }
      codes.add(code);
      begins += kind(code) == Format.BEGIN ? 1 : 0;
      if (kind(code) == Format.ASSIGN) {
        values.add(Value.zero(machine.vars().get(index(code)).initial().type()));
      } else if (kind(code) == Format.SET_PARAM) {
        values.add(Value.zero(params.get(index(code)).value().type()));
      } else if (kind(code) == Format.QUEUE) {
        values.add(Value.of(0));
        for (VarDef field : machine.triggers().get(index(code)).fields()) {
          values.add(Value.zero(field.initial().type()));
        }
      } else if (kind(code) == Format.CALL) {
        Signature name = signatures.get(index(code));
        name.parameters().forEach(type -> values.add(Value.zero(type)));
        if (answers(name)) {
          values.add(Value.zero(name.type()));
        }
      }
    }
    if (begins != 1) {
      throw in.damaged("a tick does not begin once");
    }
  }

  int size() {
    return codes.size() + values.size();
  }

  private int indexes(int kind, boolean inTick) {
    return switch (kind) {
      case Format.BEGIN -> Format.RUNS.size();
      case Format.CALL -> signatures.size();
      case Format.SEND, Format.QUEUE, Format.CANCEL -> machine.triggers().size();
      case Format.ASSIGN -> machine.vars().size();
      case Format.ENTER, Format.EXIT, Format.TAKE -> machine.states().size();
      case Format.SET_PARAM, Format.RESET_PARAM -> inTick ? 0 : params.size();
      default -> 0;
    };
  }

  Entry.Tick read(Cursor in, @Nullable String thrown) {
    int checksum = in.two();
    for (int at = 0; in.hasMore(); at++) {
      at += in.below(values.size() - at);
      values.set(at, changed(values.get(at), in));
    }
    List<ParamChange> changes = new ArrayList<>();
    List<TickEvent> before = new ArrayList<>();
    List<TickEvent> during = new ArrayList<>();
    List<TickEvent> into = before;
    Entry.Run run = Entry.Run.TICK;
    Iterator<Value> next = values.iterator();
    for (int code : codes) {
      if (kind(code) == Format.BEGIN) {
        run = Format.RUNS.get(index(code));
        into = during;
      } else if (kind(code) == Format.SET_PARAM || kind(code) == Format.RESET_PARAM) {
        String name = params.get(index(code)).name();
        changes.add(new ParamChange(name, kind(code) == Format.SET_PARAM ? next.next() : null));
      } else {
        into.add(event(kind(code), index(code), next));
      }
    }
    return new Entry.Tick(changes, before, run, during, checksum, thrown);
  }

  private static Value changed(Value old, Cursor in) {
    return switch (old.type()) {
      case TEXT -> Value.of(in.text());
      case NUMBER -> Value.ofBits(ValueType.NUMBER, old.bits() ^ Long.reverse(in.number()));
      case BOOLEAN -> Value.of(old.isTrue() ^ (in.number() != 0));
    };
  }

  private TickEvent event(int kind, int index, Iterator<Value> next) {
    return switch (kind) {
      case Format.SEND -> new TickEvent.Sent(machine.triggers().get(index).name());
      case Format.QUEUE ->
          TickEvent.Sent.of(
              machine.triggers().get(index),
              Ticks.length(next.next().number(), 1, 1),
              place -> next.next());
      case Format.CANCEL -> new TickEvent.Cancelled(machine.triggers().get(index).name());
      case Format.ASSIGN -> new TickEvent.Assigned(machine.vars().get(index).name(), next.next());
      case Format.ENTER -> new TickEvent.Entered(machine.states().get(index));
      case Format.EXIT -> new TickEvent.Exited(machine.states().get(index));
      case Format.TAKE -> new TickEvent.Took(machine.states().get(index), null);
      default -> {
        Signature name = signatures.get(index);
        List<Value> arguments = new ArrayList<>();
        while (arguments.size() < name.parameters().size()) {
          arguments.add(next.next());
        }
        yield new TickEvent.Called(name, arguments, answers(name) ? next.next() : EMPTY, false);
      }
    };
  }

  private static boolean answers(Signature name) {
    return name.kind() != Signature.Kind.ACTION && name.kind() != Signature.Kind.SENSOR;
  }

  private int kind(int code) {
    return code & ((1 << kindBits) - 1);
  }

  private int index(int code) {
    return code >>> kindBits;
  }
}
