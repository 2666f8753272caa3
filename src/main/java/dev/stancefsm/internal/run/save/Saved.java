package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine's whole state, in terms that outlast an edit of its definition.
 *
 * @param named whether the definition gave the machine's name, rather than its file
 * @param outline the names of its first states, which tell machines apart where a name cannot
 * @param entries the cells that hold anything
 */
public record Saved(
    String machine,
    boolean named,
    List<String> outline,
    int tickRate,
    StateCopy.Phase phase,
    long tick,
    long random,
    long seed,
    List<Entry> entries,
    List<Send> sends) {
  private static final int OUTLINED_STATES = 16;

  /**
   * One {@link Cell}, by name.
   *
   * @param state the state that it describes; null for the root
   * @param value what {@link Cell#read} gave, unless that was a word or a state
   * @param word the word that it gave, if it did
   * @param remembered the state that it gave, if it did
   */
  public record Entry(
      Cell.Kind kind,
      @Nullable OldState state,
      String name,
      Cell.Type type,
      long value,
      String word,
      @Nullable OldState remembered) {
    Entry(Cell.Kind kind, @Nullable OldState state, String name, Cell.Type type, long value) {
      this(kind, state, name, type, value, "", null);
    }

    static Entry of(Cell.Kind kind, @Nullable OldState state, String name, Value value) {
      return new Entry(kind, state, name, Cell.Type.of(value), value.bits(), value.text(), null);
    }
  }

  /** A send that is due in so many ticks. Its fields have their full names. */
  public record Send(String trigger, long ticks, List<Entry> fields) {}

  /** Takes the state of a machine that is between ticks. */
  public static Saved of(Instance instance) {
    return of(instance.executable(), StateCopy.of(instance));
  }

  public static Saved of(Executable executable, StateCopy copy) {
    Model model = executable.model();
    Layout layout = executable.layout();
    long[] slots = copy.slots;
    List<Cell> cells = new ArrayList<>(layout.cells());
    for (Cell param : layout.params()) {
      if (copy.hasOwnParams && layout.isOwn(slots, param)) {
        cells.add(param);
      }
    }
    List<Entry> entries = new ArrayList<>();
    add(cells, model, slots, entries);
    if (copy.phase == StateCopy.Phase.STARTED) {
      addActive(model.root(), executable, slots, entries);
    }
    return new Saved(
        model.name(),
        model.named(),
        outline(model),
        model.tickRate(),
        copy.phase,
        slots[Layout.TICK],
        slots[Layout.RANDOM],
        slots[Layout.SEED],
        entries,
        sends(model, copy));
  }

  private static List<Send> sends(Model model, StateCopy copy) {
    List<Send> sends = new ArrayList<>();
    for (int send = 0; send < copy.sends.count(); send++) {
      TriggerDef trigger = model.triggers().get(copy.sends.trigger(send));
      List<Entry> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        fields.add(
            Entry.of(
                Cell.Kind.FIELD,
                null,
                field.name(),
                field.value(copy.sends.field(send, fields.size()))));
      }
      sends.add(
          new Send(trigger.name(), copy.sends.ticksUntil(send, copy.slots[Layout.TICK]), fields));
    }
    return sends;
  }

  /** Returns true also if it had stopped. */
  public boolean started() {
    return phase != StateCopy.Phase.CREATED;
  }

  private static void addActive(
      StateDef state, Executable executable, long[] slots, List<Entry> entries) {
    List<Cell> cells = executable.layout().states().cells(state);
    // The root's age is the tick count, unless it can pause.
    add(
        state.isRoot() && !StateSlots.hasOwnAge(state) ? cells.subList(1, cells.size()) : cells,
        executable.model(),
        slots,
        entries);
    StateDef only = executable.layout().states().activeChild(slots, state);
    for (StateDef child : only == null ? state.children() : List.of(only)) {
      addActive(child, executable, slots, entries);
    }
  }

  private static void add(List<Cell> cells, Model model, long[] slots, List<Entry> entries) {
    for (Cell cell : cells) {
      long value = cell.read(slots);
      boolean blank =
          switch (cell.type()) {
            case BIT, COUNTDOWN, SPELL, STATE -> value == 0;
            case BOOLEAN, NUMBER, WORD, AGE, LENGTH -> false;
          };
      if (!blank) {
        OldState state = cell.state().isRoot() ? null : OldState.of(model, cell.state());
        OldState remembered =
            cell.type() == Cell.Type.STATE
                ? OldState.of(model, model.states().get((int) value))
                : null;
        entries.add(
            new Entry(
                cell.kind(),
                state,
                cell.name(),
                cell.type(),
                remembered == null && cell.words().isEmpty() ? value : 0,
                cell.words().isEmpty() ? "" : cell.words().get((int) value),
                remembered));
      }
    }
  }

  static List<String> outline(Model model) {
    List<String> outline = new ArrayList<>();
    for (Iterator<String> names = model.index().names().iterator();
        names.hasNext() && outline.size() < OUTLINED_STATES; ) {
      outline.add(names.next());
    }
    return outline;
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

  public Saved withEntries(List<Entry> others) {
    return new Saved(machine, named, outline, tickRate, phase, tick, random, seed, others, sends);
  }
}
