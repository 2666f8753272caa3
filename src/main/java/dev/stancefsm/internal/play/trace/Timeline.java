package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a row for each tick of a machine, with quiet ticks folded. */
public final class Timeline extends Tracer {
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  private final int mostRows;
  private final Deque<TimelineRow> rows = new ArrayDeque<>();

  /** Arguments that are not constants are left out of the key, or this would grow without end. */
  private final Map<String, Value> lastAnswers = new HashMap<>();

  private long dropped;

  /**
   * Makes a timeline that keeps only its latest rows. It shows vars and pauses if the depth has
   * events, and explains if it goes further.
   */
  public Timeline(int mostRows, Depth depth) {
    super(depth);
    this.mostRows = mostRows;
  }

  /** Returns the rows so far as the lines of a table, and forgets them. */
  public List<String> drain(Style style) {
    List<String> lines = Table.lines(new ArrayList<>(rows), style);
    rows.clear();
    return lines;
  }

  /** Returns how many early rows were not kept. */
  public long dropped() {
    return dropped;
  }

  @Override
  protected void stopped(TickRecord record) {
    add(record, List.of("stop"));
  }

  @Override
  protected void ticked(TickRecord record) {
    add(record, List.of());
  }

  private void add(TickRecord record, List<String> lastInputs) {
    Wording words = new Wording();
    for (ParamChange change : record.params()) {
      if (change.value() == null) {
        words.inputs.add("reset " + change.name());
      } else {
        words.input(change.name(), change.value());
      }
    }
    record.before().forEach(event -> event.accept(words));
    List<String> triggers = new ArrayList<>(record.triggers());
    record.deliveries().forEach(send -> triggers.remove(send.trigger()));
    triggers.forEach(trigger -> words.inputs.add("[" + trigger + "]"));
    record.during().forEach(event -> event.accept(words));
    words.inputs.addAll(lastInputs);
    TimelineRow row = new TimelineRow(record, record, words.inputs, words.effects);
    TimelineRow folded = rows.isEmpty() ? null : rows.getLast().fold(row);
    if (folded != null) {
      rows.removeLast();
    } else if (rows.size() == mostRows) {
      rows.removeFirst();
      dropped++;
    }
    rows.add(folded != null ? folded : row);
  }

  /** Returns a call with its arguments rounded. */
  public static String brief(TickEvent.Called call) {
    List<Value> rounded = new ArrayList<>();
    call.arguments().forEach(argument -> rounded.add(brief(argument)));
    return call.name().call(rounded);
  }

  /** Returns a send with its fields named and rounded, as in "hit(damage: 30)". */
  public static String brief(TickEvent.Sent send) {
    List<String> fields = new ArrayList<>();
    send.fields().forEach((name, value) -> fields.add(name + ": " + brief(value)));
    return send.trigger() + (fields.isEmpty() ? "" : "(" + String.join(", ", fields) + ")");
  }

  /** Returns a name with its value, as in "speed = 3" or "not grounded". */
  public static String setting(String name, Value value) {
    return value.type() != ValueType.BOOLEAN
        ? name + " = " + brief(value)
        : value.isTrue() ? name : "not " + name;
  }

  public static String due(TickEvent.Sent send) {
    return Ticks.isForever(send.ticks())
        ? "never due"
        : "due in " + Words.count(send.ticks(), "tick");
  }

  /** Returns ticks in words, such as "10.25 ticks". */
  public static String ticks(double ticks) {
    return Double.isInfinite(ticks)
        ? "endless"
        : brief(Value.of(ticks)) + (ticks == 1 ? " tick" : " ticks");
  }

  /** Rounds a fraction to the digits that a glance takes in. */
  public static Value brief(Value value) {
    double number = value.number();
    if (number == Math.rint(number) || !Double.isFinite(number)) {
      return value;
    }
    return Value.of(
        Math.abs(number) >= 1000
            ? Math.rint(number * 10) / 10
            : new BigDecimal(number).round(SHOWN_DIGITS).doubleValue());
  }

  /** Puts the game's part in a tick into words. An answer is shown only when it changes. */
  private final class Wording implements TickEvent.Visitor {
    final List<String> inputs = new ArrayList<>();
    final List<TimelineRow.Effect> effects = new ArrayList<>();

    @Override
    public void delivered(TickEvent.Delivered event) {
      inputs.add("[" + brief(event.send()) + "]");
    }

    @Override
    public void changed(TickEvent.Changed event) {
      effects.add(new TimelineRow.Effect(event.variable(), " = " + brief(event.value())));
    }

    @Override
    public void assigned(TickEvent.Assigned event) {
      input(event.variable(), event.value());
    }

    @Override
    public void answerSet(TickEvent.AnswerSet event) {
      input(event.question(), event.answer());
    }

    @Override
    public void called(TickEvent.Called event) {
      if (event.isAction()) {
        effects.add(new TimelineRow.Effect(brief(event), ""));
      } else if (event.isQuestion()) {
        String key = event.constant() ? brief(event) : event.name().name();
        if (!event.answer().equals(lastAnswers.put(key, event.answer()))) {
          input(brief(event), event.answer());
        }
      }
    }

    /** A send is shown in the tick that it waits for, and one with a delay also as it is made. */
    @Override
    public void sent(TickEvent.Sent event) {
      if (event.ticks() > 1) {
        inputs.add("send " + brief(event) + ", " + due(event));
      }
    }

    @Override
    public void cancelled(TickEvent.Cancelled event) {
      inputs.add("cancel " + event.trigger());
    }

    @Override
    public void entered(TickEvent.Entered event) {}

    @Override
    public void exited(TickEvent.Exited event) {}

    @Override
    public void took(TickEvent.Took event) {}

    private void input(String name, Value value) {
      inputs.add(setting(name, value));
    }
  }
}
