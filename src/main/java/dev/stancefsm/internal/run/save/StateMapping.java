package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.Repair;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a saved machine's active states and memories go in a definition that may have been edited
 * since. No age or wait decides that, so all machines that were in the same states can share one.
 */
final class StateMapping {
  /**
   * An age or a detail of an active state, and the cell that it goes to.
   *
   * @param saved null for a cell that had no value
   */
  record Time(Saved.@Nullable Entry saved, Cell cell) {}

  /** A saved active state, and what it is now. */
  private record Match(Saved.Entry age, OldState old, @Nullable StateDef state) {}

  /**
   * Where edits have parted states that were active together, the innermost wins, and then the
   * first in the file. The order of a save's keys must not decide.
   */
  private static final Comparator<Match> PRECEDENCE =
      Comparator.<Match>comparingInt(match -> -match.old().depth())
          .thenComparingInt(match -> match.state() == null ? 0 : match.state().id())
          .thenComparing(match -> match.old().path());

  /** The ids of states in the slots for lanes and memories. All other slots are 0. */
  final long[] slots;

  /** In the order in which to write them: clocks first, and a layer may share its parent's age. */
  final List<Time> times = new ArrayList<>();

  final List<Mapping.Lost> losses = new ArrayList<>();

  /** Null if there is no new state to enter and no wait to work out. */
  final @Nullable Repair repair;

  private final Saved saved;
  private final Model machine;
  private final Layout layout;
  private final NameIndex directory;

  /** The ids of the states that are in their lanes, and of those that were saved as active. */
  private final BitSet active = new BitSet();

  private final BitSet kept = new BitSet();

  /** The ids of the transitions whose waits have been put back. */
  private final BitSet waits = new BitSet();

  /** The indexes of the bits of lone {@code after}s that have been put back. */
  private final BitSet acted = new BitSet();

  StateMapping(Saved saved, Executable executable) {
    this.saved = saved;
    this.machine = executable.model();
    this.layout = executable.layout();
    this.directory = executable.nameIndex();
    this.slots = new long[layout.kept()];
    states();
    memories();
    times.sort(Comparator.comparing(time -> !time.cell().isClock()));
    this.repair =
        saved.phase() != StateCopy.Phase.STARTED || isWhole()
            ? null
            : new Repair(executable, new Lowering.Gaps(active, kept, waits, acted));
  }

  private void states() {
    active.set(0);
    kept.set(0);
    addBlankScale(machine.root());
    restoreDetails(null, machine.root(), machine.root());
    List<Match> matches = new ArrayList<>();
    for (Saved.Entry age : saved.entries(Cell.Kind.AGE)) {
      OldState old = age.state();
      if (old == null) {
        times.add(new Time(age, layout.states().cells(machine.root()).get(0)));
      } else {
        matches.add(new Match(age, old, directory.successor(old)));
      }
    }
    matches.sort(PRECEDENCE);
    for (Match match : matches) {
      StateDef state = match.state();
      if (state == null || !fits(state)) {
        lose(
            Cell.Kind.AGE,
            match.old().path(),
            state == null ? ", but is gone" : ", but can no longer be together with the others");
        continue;
      }
      StateDef heir = directory.heir(match.old(), state);
      boolean inherits = heir != null && !kept.get(heir.id()) && fits(heir);
      if (heir != null && inherits) {
        keep(heir, match.age());
      }
      keep(state, match.age());
      restoreDetails(match.old(), heir != null && inherits ? heir : state, state);
    }
  }

  /** Returns whether a state can be active beside those that already are. */
  private boolean fits(StateDef state) {
    StateDef outermost = state;
    while (!active.get(outermost.id()) && !active.get(outermost.parent().id())) {
      outermost = outermost.parent();
    }
    return active.get(outermost.id()) || slots[layout.states().lane(outermost)] == 0;
  }

  private void keep(StateDef state, Saved.Entry age) {
    for (StateDef above = state; !active.get(above.id()); above = above.parent()) {
      active.set(above.id());
      slots[layout.states().lane(above)] = above.id();
      addBlankScale(above);
      if (StateSlots.hasOwnAge(above)) {
        times.add(new Time(null, layout.states().cells(above).get(0)));
      }
    }
    // A layer with no age of its own lends its old one to a parent that has none to keep.
    StateDef owner = state;
    while (owner.isLayer() && !StateSlots.hasOwnAge(owner)) {
      owner = owner.parent();
    }
    if (!kept.get(owner.id())) {
      times.add(new Time(age, layout.states().cells(state).get(0)));
    }
    kept.set(state.id());
  }

  private void addBlankScale(StateDef state) {
    for (Cell cell : layout.states().cells(state)) {
      if (cell.kind() == Cell.Kind.SCALE && saved.phase() == StateCopy.Phase.STARTED) {
        times.add(new Time(null, cell));
      }
    }
  }

  /**
   * Gives each detail of an old state to the first cell with its kind and text in either of two
   * states.
   */
  private void restoreDetails(@Nullable OldState old, StateDef first, StateDef second) {
    List<Cell> free = new ArrayList<>(layout.states().cells(first));
    free.addAll(first == second ? List.of() : layout.states().cells(second));
    List<Saved.Entry> edited = new ArrayList<>();
    for (Saved.Entry detail : saved.entries()) {
      if (detail.kind().isDetail()
          && Objects.equals(detail.state(), old)
          && !restore(detail, directory.upToDate(detail.name()), free)) {
        edited.add(detail);
      }
    }
    for (Saved.Entry detail : edited) {
      if (detail.kind() == Cell.Kind.WAIT) {
        lose(Cell.Kind.WAIT, first.label(), " " + Words.quote(detail.name()));
      } else if (detail.kind() == Cell.Kind.ACTED) {
        // A lone 'after' whose time has been changed must not act twice.
        restore(detail, null, free);
      }
    }
  }

  private boolean restore(Saved.Entry detail, @Nullable String text, List<Cell> free) {
    for (int i = 0; i < free.size(); i++) {
      Cell cell = free.get(i);
      if (cell.kind() == detail.kind()
          && (text == null || text.equals(cell.name()))
          && !isRestored(cell)) {
        times.add(new Time(detail, free.remove(i)));
        if (cell.kind() == Cell.Kind.WAIT || cell.kind() == Cell.Kind.ACTED) {
          (cell.kind() == Cell.Kind.WAIT ? waits : acted).set(cell.index());
        }
        return true;
      }
    }
    return false;
  }

  private boolean isRestored(Cell cell) {
    return cell.kind() == Cell.Kind.WAIT
        ? waits.get(cell.index())
        : cell.kind() == Cell.Kind.ACTED && acted.get(cell.index());
  }

  private void memories() {
    List<Saved.Entry> history = saved.entries(Cell.Kind.HISTORY);
    history.sort(Comparator.comparing(this::path));
    for (Saved.Entry memory : history) {
      if (!restoreHistory(memory) && !wasActive(memory.remembered())) {
        loseMemory(memory);
      }
    }
    for (int id = active.nextSetBit(1); id >= 0; id = active.nextSetBit(id + 1)) {
      int last = layout.states().last(machine.states().get(id).parent());
      if (last != Layout.NONE) {
        slots[last] = id;
      }
    }
    for (Saved.Entry memory : saved.entries(Cell.Kind.PREVIOUS)) {
      if (!restorePrevious(memory)) {
        loseMemory(memory);
      }
    }
  }

  private boolean wasActive(@Nullable OldState state) {
    for (Saved.Entry age : saved.entries(Cell.Kind.AGE)) {
      if (Objects.equals(age.state(), state)) {
        return true;
      }
    }
    return false;
  }

  /** Has each state from the one that remembered down to the remembered one point the way. */
  private boolean restoreHistory(Saved.Entry memory) {
    StateDef holder = successor(memory.state());
    StateDef child = successor(memory.remembered());
    if (child == null || (holder != null && !holder.encloses(child))) {
      return false;
    }
    boolean whole = true;
    for (StateDef step = child; step != holder; step = step.parent()) {
      int last = layout.states().last(step.parent());
      if (last != Layout.NONE && (slots[last] == 0 || step.parent() == holder)) {
        slots[last] = step.id();
      }
      whole &= isEnteredByDefault(step);
      holder = holder == null ? step.parent() : holder;
    }
    return whole;
  }

  /** Two siblings may have been wrapped in new parents, which then stand in for them. */
  private boolean restorePrevious(Saved.Entry memory) {
    StateDef state = successor(memory.state());
    StateDef target = successor(memory.remembered());
    if (state == null || target == null || state.isRoot()) {
      return false;
    }
    StateDef parent = state.parent().commonAncestor(target.parent());
    StateDef sibling = parent.childToward(target);
    int slot = layout.states().memory(parent.childToward(state));
    if (slot == Layout.NONE || !active.get(parent.id())) {
      return false;
    }
    slots[slot] = sibling.id();
    boolean whole = true;
    for (StateDef step = target; step != sibling; step = step.parent()) {
      whole &= isEnteredByDefault(step);
    }
    return whole;
  }

  /** Returns whether entering a state's parent, with no deeper target, can lead to the state. */
  private boolean isEnteredByDefault(StateDef state) {
    int last = layout.states().last(state.parent());
    long resumed = last == Layout.NONE ? 0 : slots[last];
    return state.isLayer()
        || state.id() == (resumed == 0 ? state.parent().initial().id() : resumed);
  }

  private boolean isWhole() {
    boolean whole = active.equals(kept);
    for (int id = 0; whole && id >= 0; id = active.nextSetBit(id + 1)) {
      StateDef state = machine.states().get(id);
      whole = !state.isExclusive() || layout.states().activeChild(slots, state) != null;
      for (StateDef layer : state.isLayered() ? state.children() : List.<StateDef>of()) {
        whole &= active.get(layer.id());
      }
      for (Cell cell : layout.states().cells(state)) {
        whole &=
            (cell.kind() != Cell.Kind.WAIT && cell.kind() != Cell.Kind.ACTED) || isRestored(cell);
      }
    }
    return whole;
  }

  private @Nullable StateDef successor(@Nullable OldState old) {
    return old == null ? machine.root() : directory.successor(old);
  }

  private String path(Saved.Entry entry) {
    return entry.state() == null ? machine.name() : entry.state().path();
  }

  private void loseMemory(Saved.Entry memory) {
    String name = Objects.requireNonNull(memory.remembered()).name();
    lose(memory.kind(), path(memory), " " + Words.quote(name) + ", but no longer can");
  }

  private void lose(Cell.Kind kind, String name, String ending) {
    losses.add(Mapping.Lost.of(kind, name, ending));
  }
}
