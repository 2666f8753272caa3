package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Puts one machine's saved values into a definition that may have been edited since, by their
 * names. The machine is untouched until all is mapped.
 */
public final class Mapping {
  /** A cell that could not be kept, under its own name or its state's. */
  public record Lost(Cell.Kind kind, String name, String message) {
    /** Returns the loss of a variant, in whose place a machine has become a model. */
    public static Lost variant(String name, Model now) {
      String other = now.origin().variant();
      String fate = other.isEmpty() ? "has the file's own params" : "stays " + Words.quote(other);
      return new Lost(
          Cell.Kind.PARAM,
          name,
          "the variant " + Words.quote(name) + " is gone, so the machine " + fate);
    }

    static Lost of(Cell.Kind kind, String name, String ending) {
      return new Lost(kind, name, kind.noun + " " + Words.quote(name) + " " + kind.verb + ending);
    }
  }

  final long[] slots;

  private final Instance instance;
  private final int oldTickRate;
  private final Executable executable;
  private final Model machine;
  private final Layout layout;
  private final NameIndex directory;
  private final StateCopy copy;
  private final Set<Lost> losses = new LinkedHashSet<>();

  /** The first entry that was put in each cell, by the cell's kind and name. */
  private final Map<String, Saved.Entry> holders = new HashMap<>();

  /** To use one, put the params, begin, put the other values and the sends, and finish. */
  Mapping(Instance instance, int oldTickRate, Executable executable) {
    instance.requireIdle("be restored");
    this.instance = instance;
    this.oldTickRate = oldTickRate;
    this.executable = executable;
    this.machine = executable.model();
    this.layout = executable.layout();
    this.directory = executable.nameIndex();
    this.copy = new StateCopy(executable);
    this.slots = copy.slots;
  }

  /** Gives a machine a definition and a state. */
  public static List<Lost> apply(Saved saved, Executable executable, Instance instance) {
    Mapping mapping = new Mapping(instance, saved.tickRate(), executable);
    for (Saved.Entry param : saved.entries(Cell.Kind.PARAM)) {
      mapping.put(param);
    }
    mapping.begin(saved.phase(), saved.tick(), saved.random(), saved.seed());
    for (Cell.Kind kind : valueKinds()) {
      for (Saved.Entry entry : saved.entries(kind)) {
        mapping.put(entry);
      }
    }
    for (Saved.Send send : saved.sends()) {
      mapping.queue(send);
    }
    return mapping.finish(new StateMapping(saved, executable), Saved.Entry::value);
  }

  /** Returns the kinds that are put after the params, in the order in which losses are told. */
  static List<Cell.Kind> valueKinds() {
    List<Cell.Kind> kinds = new ArrayList<>();
    for (Cell.Kind kind : Cell.Kind.values()) {
      if (kind.isDeclared() && kind != Cell.Kind.PARAM) {
        kinds.add(kind);
      }
    }
    return kinds;
  }

  void setParam(Cell param, long bits) {
    copy.hasOwnParams = true;
    slots[layout.ownSlot(param)] |= Layout.ownBit(param);
    slots[param.slot()] = bits;
  }

  void begin(StateCopy.Phase phase, long tick, long random, long seed) {
    if (copy.hasOwnParams && layout.firstStartOfVar() < layout.endOfParams()) {
      // What was not saved starts from the machine's own params, as it would in a new machine.
      Instance blank = new Instance(executable, instance.context());
      for (Cell param : layout.params()) {
        if (layout.isOwn(slots, param)) {
          blank.setParam(param, slots[param.slot()]);
        }
      }
      copy.takeFrom(blank.core());
    }
    copy.phase = phase;
    slots[Layout.TICK] = scale(tick, 1, 1, RoundingMode.HALF_UP);
    // Far enough on that any name can have been true for any time.
    layout.clocks().setAll(slots, Clock.FAR);
    slots[Layout.RANDOM] = random;
    slots[Layout.SEED] = seed;
  }

  void put(Saved.Entry entry) {
    if (entry.kind() == Cell.Kind.TIME) {
      putTime(entry);
      return;
    }
    Cell cell = cellFor(entry);
    if (cell == null || !claim(cell, entry)) {
      return;
    }
    if (cell.kind() == Cell.Kind.PARAM) {
      setParam(cell, entry.value());
    } else if (cell.kind() == Cell.Kind.TRIGGER && layout.isDelivered(cell.index())) {
      // An edit has made it a trigger for which one bit is not enough.
      queue(new Saved.Send(cell.name(), 0, 1, List.of()));
    } else {
      cell.write(slots, bits(cell, entry));
      Cell time =
          cell.kind() == Cell.Kind.SAMPLE ? layout.named(Cell.Kind.TIME, cell.name()) : null;
      if (time != null) {
        time.write(slots, entry.value() > 0 ? scaled(time, entry.value() - 1, 1) : -1);
      }
    }
  }

  /** Corrects the time that a name's sample gave, which counts every tick. */
  private void putTime(Saved.Entry entry) {
    Cell sample = directory.cell(Cell.Kind.SAMPLE, entry.state(), entry.name());
    if (sample == null || sample.read(slots) <= 0) {
      return;
    }
    Cell time = layout.named(Cell.Kind.TIME, sample.name());
    if (time != null) {
      time.write(slots, scaled(time, entry.value(), entry.unit()));
    } else if (sample.read(slots) > 1) {
      sample.write(
          slots, 1 + Math.max(1, scale(entry.value(), entry.unit(), 1, RoundingMode.HALF_UP)));
    }
  }

  /**
   * Returns whether an entry gets its cell. Where a rename has led two to the same, the one that
   * always had that name does, or else the first, and the other is lost.
   */
  private boolean claim(Cell cell, Saved.Entry entry) {
    String key = cell.kind().key + " " + cell.name();
    Saved.Entry rival = cell.type() == Cell.Type.BIT ? null : holders.putIfAbsent(key, entry);
    boolean wins = rival == null || entry.name().equals(cell.name());
    if (rival != null) {
      lose(wins ? rival : entry, "is now " + Words.quote(cell.name()) + ", which had a value too");
    }
    return wins;
  }

  /** Returns the cell that can hold an entry; null after noting its loss. */
  private @Nullable Cell cellFor(Saved.Entry entry) {
    Cell cell = directory.cell(entry.kind(), entry.state(), entry.name());
    String why = cell == null ? "is gone" : misfit(entry, cell);
    if (why != null) {
      lose(entry, why);
      return null;
    }
    return cell;
  }

  private @Nullable String misfit(Saved.Entry entry, Cell cell) {
    if (cell.type() != entry.type()) {
      return "has another type now and starts afresh";
    } else if (cell.type() == Cell.Type.WORD && !cell.words().contains(entry.word())) {
      return "no longer lists that word and starts afresh";
    } else if (cell.kind() == Cell.Kind.STEP
        && !entry.word().isEmpty()
        && !cell.words().contains(entry.word())
        && !cell.words().contains(directory.upToDate(entry.word()))) {
      return "begins with other steps now";
    }
    return machine.pinned().contains(cell.name()) ? "can no longer differ between machines" : null;
  }

  void queue(Saved.Send send) {
    Cell trigger = directory.cell(Cell.Kind.TRIGGER, send.trigger());
    long unit = layout.sendClock().unit();
    long delay =
        send.delay() <= send.unit()
            ? unit
            : scale(send.delay(), send.unit(), unit, RoundingMode.CEILING);
    if (trigger == null || SendQueue.count(copy.sends) == SendQueue.MAX) {
      String why = trigger == null ? ", but is gone" : ", but the queue is full";
      losses.add(Lost.of(Cell.Kind.TRIGGER, send.trigger(), why));
      return;
    }
    List<VarDef> declared = machine.triggers().get(trigger.index()).fields();
    long[] fields = new long[declared.size()];
    for (int i = 0; i < fields.length; i++) {
      int start = layout.startOf(declared.get(i));
      fields[i] = start == Layout.NONE ? declared.get(i).initial().bits() : slots[start];
    }
    for (Saved.Entry field : send.fields()) {
      Cell cell = cellFor(field);
      int place = cell == null || declared.isEmpty() ? -1 : cell.index() - declared.get(0).index();
      if (cell != null && place >= 0 && place < declared.size()) {
        fields[place] = bits(cell, field);
      }
    }
    copy.sends = SendQueue.add(copy.sends, trigger.index(), delay, fields, 0, declared.size());
  }

  /** Hands all to the machine, with the ages and waits that a function gives for the entries. */
  List<Lost> finish(StateMapping states, ToLongFunction<Saved.Entry> times) {
    for (int slot = 0; slot < states.slots.length; slot++) {
      slots[slot] |= states.slots[slot];
    }
    Cell age = layout.states().age(machine.root());
    age.write(slots, Math.min(Ticks.inUnits(slots[Layout.TICK], age.clock().unit()), Clock.FAR));
    for (StateMapping.Time time : states.times) {
      Cell cell = time.cell();
      Saved.Entry saved = time.saved();
      long blank = cell.kind() == Cell.Kind.SCALE ? Value.of(1).bits() : 0;
      cell.write(
          slots, saved == null ? blank : scaled(cell, times.applyAsLong(saved), saved.unit()));
    }
    SendQueue.shift(copy.sends, slots[layout.sendClock().slot()]);
    losses.addAll(states.losses);
    copy.install(instance.core(), executable, states.repair);
    return new ArrayList<>(losses);
  }

  private long bits(Cell cell, Saved.Entry entry) {
    return cell.type() == Cell.Type.WORD
        ? cell.words().indexOf(entry.word())
        : scaled(cell, entry.value(), entry.unit());
  }

  private long scaled(Cell cell, long value, long unit) {
    long own = cell.clock().unit();
    return switch (cell.type()) {
      case TRUE_FOR -> value > 0 ? 1 + scale(value - 1, 1, 1, RoundingMode.HALF_UP) : value;
      case AGE, STOPWATCH -> Math.min(scale(value, unit, own, RoundingMode.HALF_UP), 2 * Clock.FAR);
      case COUNTDOWN, LENGTH -> scale(value, unit, own, RoundingMode.CEILING);
      case BIT, BOOLEAN, NUMBER, WORD, STATE -> value;
    };
  }

  private void lose(Saved.Entry entry, String why) {
    String value =
        switch (entry.type()) {
          case BOOLEAN -> " " + (entry.value() != 0);
          case NUMBER -> " " + Words.number(Double.longBitsToDouble(entry.value()));
          case WORD -> " " + Words.quote(entry.word());
          case BIT, COUNTDOWN, AGE, STOPWATCH, TRUE_FOR, LENGTH, STATE -> "";
        };
    losses.add(Lost.of(entry.kind(), entry.name(), value + ", but " + why));
  }

  /** Keeps a time the same length in seconds, given what a tick was and what it now is. */
  private long scale(long time, long oldUnit, long unit, RoundingMode rounding) {
    long scaled = time;
    if (machine.tickRate() * unit != oldTickRate * oldUnit && !Ticks.isForever(time)) {
      scaled =
          BigDecimal.valueOf(time)
              .multiply(BigDecimal.valueOf(machine.tickRate() * unit))
              .divide(BigDecimal.valueOf(oldTickRate * oldUnit), 0, rounding)
              .min(BigDecimal.valueOf(Ticks.FOREVER))
              .longValue();
    }
    return Ticks.isForever(scaled) ? Ticks.FOREVER : scaled;
  }
}
