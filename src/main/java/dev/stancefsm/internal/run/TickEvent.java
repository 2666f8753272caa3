package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One thing that happened to a machine, in a tick or just before it. */
public sealed interface TickEvent {
  /** Has no default method, so a new kind does not compile until every reader handles it. */
  interface Visitor {
    void sent(Sent event);

    void cancelled(Cancelled event);

    void delivered(Delivered event);

    void assigned(Assigned event);

    void changed(Changed event);

    void answerSet(AnswerSet event);

    void called(Called event);

    void entered(Entered event);

    void exited(Exited event);

    void took(Took event);
  }

  void accept(Visitor visitor);

  /**
   * The game sent a trigger.
   *
   * @param ticks in how many it is due
   * @param fields in order, by their own names; any that is left out has its default
   */
  record Sent(String trigger, long ticks, Map<String, Value> fields) implements TickEvent, Input {
    /** Makes a send for the next tick, of a trigger with no fields. */
    public Sent(String trigger) {
      this(trigger, 1, Map.of());
    }

    /** Makes a send with its first fields. */
    public static Sent of(TriggerDef trigger, long ticks, List<Value> values) {
      Map<String, Value> fields = new LinkedHashMap<>();
      for (Value value : values) {
        fields.put(
            trigger.fields().get(fields.size()).name().substring(trigger.name().length() + 1),
            value);
      }
      return new Sent(trigger.name(), ticks, Collections.unmodifiableMap(fields));
    }

    /** Makes a send, given the value of each field by its place. */
    public static Sent of(TriggerDef trigger, long ticks, IntFunction<Value> values) {
      List<Value> all = new ArrayList<>();
      while (all.size() < trigger.fields().size()) {
        all.add(values.apply(all.size()));
      }
      return of(trigger, ticks, all);
    }

    /** A field that an edit has added, or made unfit for its value, has its default. */
    @Override
    public void giveTo(Instance machine) {
      NameIndex names = machine.executable().nameIndex();
      int index = names.find(Cell.Kind.TRIGGER, trigger);
      if (index < 0) {
        return;
      }
      List<VarDef> declared = machine.model().triggers().get(index).fields();
      long[] bits = machine.defaultFields(index);
      for (Map.Entry<String, Value> given : fields.entrySet()) {
        Cell cell = names.cell(Cell.Kind.FIELD, null, trigger + "." + given.getKey());
        VarDef field = cell == null ? null : machine.model().fields().get(cell.index());
        if (field != null && declared.contains(field) && field.fits(given.getValue())) {
          bits[declared.indexOf(field)] = field.bits(given.getValue());
        }
      }
      machine.send(index, ticks, bits);
    }

    /** Returns the first so many sends in a machine's queue, in the order of sending. */
    public static List<Sent> waitingIn(Instance machine, int most) {
      List<Sent> sends = new ArrayList<>();
      long[] queue = machine.waitingSends();
      for (int i = 0; i < Math.min(most, SendQueue.count(queue)); i++) {
        int send = i;
        TriggerDef trigger = machine.model().triggers().get(SendQueue.trigger(queue, send));
        sends.add(
            of(
                trigger,
                machine.ticksUntil(send),
                place -> trigger.fields().get(place).value(SendQueue.field(queue, send, place))));
      }
      return List.copyOf(sends);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.sent(this);
    }
  }

  /** The game dropped a trigger's waiting sends. */
  record Cancelled(String trigger) implements TickEvent, Input {
    @Override
    public void giveTo(Instance machine) {
      int index = machine.executable().nameIndex().find(Cell.Kind.TRIGGER, trigger);
      if (index >= 0) {
        machine.cancel(index);
      }
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.cancelled(this);
    }
  }

  /** A send is offered to the transitions that name it under {@code on}. */
  record Delivered(Sent send) implements TickEvent {
    @Override
    public void accept(Visitor visitor) {
      visitor.delivered(this);
    }
  }

  /** The game wrote a var. */
  record Assigned(String variable, Value value) implements TickEvent, Input {
    @Override
    public void giveTo(Instance machine) {
      int index = machine.executable().nameIndex().find(Cell.Kind.VAR, variable);
      if (index >= 0 && machine.model().vars().get(index).fits(value)) {
        machine.assign(index, machine.model().vars().get(index).bits(value));
      }
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.assigned(this);
    }
  }

  /** A var got another value inside a tick, from an action or from the game. */
  record Changed(String variable, Value value) implements TickEvent {
    @Override
    public void accept(Visitor visitor) {
      visitor.changed(this);
    }
  }

  /**
   * A stand-in game was told what to answer from now on.
   *
   * @param arguments none if it is the answer whatever they are
   */
  record AnswerSet(Signature name, List<Value> arguments, Value answer)
      implements TickEvent, Input {
    public String question() {
      return name.call(arguments);
    }

    @Override
    public void giveTo(Instance machine) {
      ((Answers) machine.context()).set(this);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.answerSet(this);
    }
  }

  /**
   * A call into the game returned.
   *
   * @param answer empty text for an action or a sensor
   * @param constant whether the arguments are known to be the same each time
   */
  record Called(Signature name, List<Value> arguments, Value answer, boolean constant)
      implements TickEvent {
    /** Makes the call of an action. */
    public Called(Signature name, List<Value> arguments) {
      this(name, arguments, Value.of(""), false);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.called(this);
    }

    public boolean isAction() {
      return name.kind() == Signature.Kind.ACTION;
    }

    /** Returns whether the game was asked for a value. */
    public boolean isQuestion() {
      return !isAction() && name.kind() != Signature.Kind.SENSOR;
    }
  }

  /** A state, perhaps the root, became active. */
  record Entered(StateDef state) implements TickEvent {
    @Override
    public void accept(Visitor visitor) {
      visitor.entered(this);
    }
  }

  /** A state was left. */
  record Exited(StateDef state) implements TickEvent {
    @Override
    public void accept(Visitor visitor) {
      visitor.exited(this);
    }
  }

  /**
   * A transition was taken.
   *
   * @param move null if this was read from a recording, which stores only the target
   */
  record Took(StateDef to, @Nullable Move move) implements TickEvent {
    @Override
    public void accept(Visitor visitor) {
      visitor.took(this);
    }
  }

  /** A transition, with the innermost state that it left and the state that it led to. */
  record Move(TransitionDef transition, StateDef from, StateDef to) {}

  /** Returns the events of one kind, in order. */
  static <E extends TickEvent> List<E> only(Class<E> kind, List<TickEvent> events) {
    List<E> found = new ArrayList<>();
    for (TickEvent event : events) {
      if (kind.isInstance(event)) {
        found.add(kind.cast(event));
      }
    }
    return found;
  }
}
