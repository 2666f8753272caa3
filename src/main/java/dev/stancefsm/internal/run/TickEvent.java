package dev.stancefsm.internal.run;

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
   * @param fields all of the trigger's, in order, by their own names
   */
  record Sent(String trigger, long ticks, Map<String, Value> fields) implements TickEvent {
    /** Makes a send for the next tick, of a trigger with no fields. */
    public Sent(String trigger) {
      this(trigger, 1, Map.of());
    }

    /** Makes a send, given the value of each field by its place. */
    public static Sent of(TriggerDef trigger, long ticks, IntFunction<Value> values) {
      Map<String, Value> fields = new LinkedHashMap<>();
      for (VarDef field : trigger.fields()) {
        fields.put(
            field.name().substring(trigger.name().length() + 1), values.apply(fields.size()));
      }
      return new Sent(trigger.name(), ticks, Collections.unmodifiableMap(fields));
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
  record Cancelled(String trigger) implements TickEvent {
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
  record Assigned(String variable, Value value) implements TickEvent {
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

  /** A stand-in game was told what to answer from now on. */
  record AnswerSet(String question, Value answer) implements TickEvent {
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
