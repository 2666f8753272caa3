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
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.SendQueue;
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
   * @param unit how much of a time is one tick
   * @param word the word that it gave, if it did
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
          remembered == null && cell.words().isEmpty() ? value : 0,
          cell.clock().unit(),
          cell.words().isEmpty() ? "" : cell.words().get((int) value),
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
        model.named(),
        outline(model),
        model.tickRate(),
        copy.phase,
        slots[Layout.TICK],
        slots[Layout.RANDOM],
        slots[Layout.SEED],
        entries,
        sends(executable, copy.sends, slots));
  }

  static List<Send> sends(Executable executable, SendQueue queue, long[] slots) {
    Model model = executable.model();
    Clock clock = executable.layout().sendClock();
    List<Send> sends = new ArrayList<>();
    for (int send = 0; send < queue.count(); send++) {
      TriggerDef trigger = model.triggers().get(queue.trigger(send));
      List<Entry> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        fields.add(
            Entry.of(
                Cell.Kind.FIELD,
                null,
                field.name(),
                field.value(queue.field(send, fields.size()))));
      }
      sends.add(new Send(trigger.name(), queue.delay(send, clock, slots), clock.unit(), fields));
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
      case BIT, COUNTDOWN, SPELL, STATE -> cell.read(slots) == 0 && !cell.kind().isDetail();
      case STOPWATCH -> cell.read(slots) < 0;
      case BOOLEAN, NUMBER, WORD, AGE, LENGTH -> false;
    };
  }

  /**
   * Refuses the save of another machine. A name that only came from a file may have changed with
   * the file's, so then the states decide.
   */
  public void requireSameMachine(Executable executable) {
    Model model = executable.model();
    boolean same = hasNameOf(model) || (!(named && model.named()) && resembles(executable));
    if (!same) {
      throw new BadSave(
          "this is a save of machine "
              + Words.quote(machine)
              + ", not of "
              + Words.quote(model.name())
              + "; if the machine was renamed, give its old name under a top-level 'formerly'");
    }
  }

  /**
   * Returns whether a save that opens may still be another machine's. Of two names that both came
   * from files, neither says much.
   */
  public boolean isOfAnotherName(Model model) {
    return !hasNameOf(model) && (named || model.named());
  }

  private boolean hasNameOf(Model model) {
    return model.name().equals(machine) || model.root().traits().formerly().contains(machine);
  }

  /** Returns whether most of the old states are left, or there are no others. */
  private boolean resembles(Executable executable) {
    int left = 0;
    for (String name : outline) {
      left += executable.directory().hasOrHad(name) ? 1 : 0;
    }
    return 2 * left > outline.size()
        || (left > 0 && outline.containsAll(executable.model().index().names()))
        || outline.equals(outline(executable.model()));
  }

  private static List<String> outline(Model model) {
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
