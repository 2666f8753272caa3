package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine's whole state, in terms that outlast an edit of its definition.
 *
 * @param variant its row of the variants, or empty text for the file's own values; null if it had
 *     no variants
 * @param entries the cells that hold anything
 */
public record Saved(
    String machine,
    @Nullable String variant,
    int tickRate,
    StateCopy.Phase phase,
    long tick,
    long random,
    long seed,
    List<Entry> entries,
    List<Send> sends) {

  /**
   * One {@link Cell}, by name.
   *
   * @param state the state that it describes; null for the root
   * @param value what {@link Cell#read} gave, unless that was a word or a state
   * @param unit how much of a time is one tick
   * @param word the word that it gave, if it did; for a sequence, the steps so far, unless an old
   *     save lacks them
   * @param remembered the state that it gave, if it did
   */
  public record Entry(
      Cell.Kind kind,
      @Nullable OldState state,
      String name,
      Cell.Type type,
      long value,
      long unit,
      String word,
      @Nullable OldState remembered) {
    Entry(Cell.Kind kind, @Nullable OldState state, String name, Cell.Type type, long value) {
      this(kind, state, name, type, value, 1, "", null);
    }

    static Entry of(Cell.Kind kind, @Nullable OldState state, String name, Value value) {
      return new Entry(kind, state, name, Cell.Type.of(value), value.bits(), 1, value.text(), null);
    }

    static Entry of(Model model, Cell cell, long value) {
      OldState remembered =
          cell.type() == Cell.Type.STATE
              ? OldState.of(model, model.states().get((int) value))
              : null;
      return new Entry(
          cell.kind(),
          OldState.unlessRoot(model, cell.state()),
          cell.name(),
          cell.type(),
          remembered == null && cell.type() != Cell.Type.WORD ? value : 0,
          cell.clock().unit(),
          cell.words().isEmpty()
              ? ""
              : cell.words().get(cell.type() == Cell.Type.WORD ? (int) value : 0),
          remembered);
    }
  }

  /** A send with a delay, of which {@code unit} is one tick. Its fields have their full names. */
  public record Send(String trigger, long delay, long unit, List<Entry> fields) {}

  /** Takes the state of a machine that is between ticks. */
  public static Saved of(Instance instance) {
    return of(instance.executable(), StateCopy.of(instance));
  }

  public static Saved of(Executable executable, StateCopy copy) {
    Layout layout = executable.layout();
    List<Cell> cells = new ArrayList<>(layout.cells());
    for (Cell param : layout.params()) {
      if (copy.hasOwnParams && layout.isOwn(copy.slots, param)) {
        cells.add(param);
      }
    }
    if (copy.phase == StateCopy.Phase.STARTED) {
      addActive(executable.model().root(), layout.states(), copy.slots, cells);
    }
    return of(executable, copy, cells);
  }

  /** Takes those of some cells that hold anything. */
  static Saved of(Executable executable, StateCopy copy, List<Cell> cells) {
    Model model = executable.model();
    long[] slots = copy.slots;
    List<Entry> entries = new ArrayList<>();
    for (Cell cell : cells) {
      if (!isBlank(cell, slots)) {
        entries.add(Entry.of(model, cell, cell.read(slots)));
      }
    }
    return new Saved(
        model.name(),
        model.variants().has("") ? model.origin().variant() : null,
        model.tickRate(),
        copy.phase,
        slots[Layout.TICK],
        slots[Layout.RANDOM],
        slots[Layout.SEED],
        entries,
        sends(executable, copy.sends, slots));
  }

  static List<Send> sends(Executable executable, long[] queue, long[] slots) {
    Model model = executable.model();
    Clock clock = executable.layout().sendClock();
    List<Send> sends = new ArrayList<>();
    for (int send = 0; send < SendQueue.count(queue); send++) {
      TriggerDef trigger = model.triggers().get(SendQueue.trigger(queue, send));
      List<Entry> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        fields.add(
            Entry.of(
                Cell.Kind.FIELD,
                null,
                field.name(),
                field.value(SendQueue.field(queue, send, fields.size()))));
      }
      sends.add(
          new Send(
              trigger.name(), SendQueue.delay(queue, send, clock, slots), clock.unit(), fields));
    }
    return sends;
  }

  /** Returns true also if it had stopped. */
  public boolean started() {
    return phase != StateCopy.Phase.CREATED;
  }

  /** Adds the cells of an active state and of those inside it, in file order. */
  static void addActive(StateDef state, StateSlots states, long[] slots, List<Cell> cells) {
    List<Cell> own = states.cells(state);
    // The root's age is the tick count, unless it has a clock of its own.
    for (int i = state.isRoot() && !StateSlots.hasOwnAge(state) ? 1 : 0; i < own.size(); i++) {
      cells.add(own.get(i));
    }
    StateDef only = states.activeChild(slots, state);
    for (StateDef child : only == null ? state.children() : List.of(only)) {
      addActive(child, states, slots, cells);
    }
  }

  static boolean isBlank(Cell cell, long[] slots) {
    return switch (cell.type()) {
      case BIT, COUNTDOWN, TRUE_FOR, STATE -> cell.read(slots) == 0 && !cell.kind().isDetail();
      case STOPWATCH -> cell.read(slots) < 0;
      case BOOLEAN, NUMBER, WORD, AGE, LENGTH -> false;
    };
  }

  public void requireSameMachine(Model model) {
    if (!model.name().equals(machine) && !model.root().traits().formerly().contains(machine)) {
      throw new BadSave(
          "this is a save of machine "
              + Words.quote(machine)
              + ", not of "
              + Words.quote(model.name())
              + "; if the machine or its file was renamed, write "
              + Words.quote("formerly: " + machine)
              + " at the top of the file");
    }
  }

  /** Returns the entries of one kind, in their order. */
  public List<Entry> entries(Cell.Kind kind) {
    List<Entry> found = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.kind() == kind) {
        found.add(entry);
      }
    }
    return found;
  }

  /** Returns the changes that give a new machine the params that were this one's own. */
  public List<ParamChange> ownParams() {
    List<ParamChange> own = new ArrayList<>();
    for (Entry param : entries(Cell.Kind.PARAM)) {
      ValueType type = param.type() == Cell.Type.BOOLEAN ? ValueType.BOOLEAN : ValueType.NUMBER;
      own.add(new ParamChange(param.name(), Value.ofBits(type, param.value())));
    }
    return own;
  }

  public Saved withEntries(List<Entry> others) {
    return new Saved(machine, variant, tickRate, phase, tick, random, seed, others, sends);
  }
}
