package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a saved state into a definition that may have been edited since. */
public final class Mapping {
  /** A cell that could not be kept, under its own name or its state's. */
  public record Lost(Cell.Kind kind, String name, String message) {}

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

  private final Saved saved;
  private final Model machine;
  private final Layout layout;
  private final Directory directory;

  /** A new machine with the saved params, from which whatever was not saved has its value. */
  private final Instance blank;

  private final StateCopy copy;
  private final long[] slots;
  private final Set<Lost> losses = new LinkedHashSet<>();
  private final List<Saved.Send> sends = new ArrayList<>();

  /** The ids of the states that are in their lanes, and of those that were saved as active. */
  private final BitSet active = new BitSet();

  private final BitSet kept = new BitSet();

  /** The ids of the transitions whose waits have been put back. */
  private final BitSet waits = new BitSet();

  private Mapping(Saved saved, Executable executable, Object context) {
    this.saved = saved;
    this.machine = executable.model();
    this.layout = executable.layout();
    this.directory = executable.directory();
    this.blank = new Instance(executable, context);
    this.copy = new StateCopy(executable);
    this.slots = copy.slots;
  }

  /** Gives a machine a definition and a state. The machine is untouched until all is mapped. */
  public static List<Lost> apply(Saved saved, Executable executable, Instance instance) {
    instance.requireIdle("be restored");
    Mapping mapping = new Mapping(saved, executable, instance.context());
    mapping.params();
    mapping.values();
    mapping.sends();
    mapping.states();
    mapping.memories();
    instance.adopt(
        executable, mapping.copy, saved.phase() == StateCopy.Phase.STARTED ? mapping.gaps() : null);
    return new ArrayList<>(mapping.losses);
  }

  /** Moves a machine that is between ticks to an edited definition. */
  public static List<Lost> migrate(Instance instance, Executable edited) {
    if (!edited.hasLayoutOf(instance.executable())) {
      return apply(Saved.of(instance), edited, instance);
    }
    // Most edits change only numbers and conditions. Then every cell maps to itself.
    Layout layout = edited.layout();
    StateCopy copy = new StateCopy(edited);
    instance.requireWhole("be saved");
    System.arraycopy(instance.slots(), 0, copy.slots, 0, layout.kept());
    copy.phase = instance.phase();
    instance.copyQueue(copy);
    for (Cell param : layout.params()) {
      if (instance.isOwn(param)) {
        copy.setParam(layout, param, instance.paramBits(param));
      }
    }
    instance.adopt(edited, copy, null);
    return List.of();
  }

  /**
   * Refuses the save of another machine. A name that only came from a file may have changed with
   * the file's, so then the states decide.
   */
  public static void requireSameMachine(Saved saved, Executable executable) {
    Model machine = executable.model();
    boolean same =
        hasName(machine, saved.machine())
            || (!(saved.named() && machine.named()) && resembles(saved.outline(), executable));
    if (!same) {
      throw new BadSave(
          "this is a save of machine "
              + Words.quote(saved.machine())
              + ", not of "
              + Words.quote(machine.name())
              + "; if the machine was renamed, give its old name under a top-level 'formerly'");
    }
  }

  /**
   * Returns whether a save that opens may still be another machine's. Of two names that both came
   * from files, neither says much.
   */
  public static boolean isOfAnotherName(Saved saved, Model machine) {
    return !hasName(machine, saved.machine()) && (saved.named() || machine.named());
  }

  private static boolean hasName(Model machine, String name) {
    return machine.name().equals(name) || machine.root().traits().formerly().contains(name);
  }

  /** Returns whether most of the old states are left, or there are no others. */
  private static boolean resembles(List<String> outline, Executable executable) {
    int left = 0;
    for (String name : outline) {
      left += executable.directory().hasOrHad(name) ? 1 : 0;
    }
    return 2 * left > outline.size()
        || (left > 0 && outline.containsAll(executable.model().index().names()))
        || outline.equals(Saved.outline(executable.model()));
  }

  private void params() {
    for (Saved.Entry entry : saved.entries(Cell.Kind.PARAM)) {
      Cell cell = cellFor(entry);
      if (cell != null) {
        blank.setParam(cell, entry.value());
      }
    }
    blank.copyTo(copy);
    copy.phase = saved.phase();
  }

  private void values() {
    slots[Layout.TICK] = scale(saved.tick(), RoundingMode.HALF_UP);
    slots[Layout.RANDOM] = saved.random();
    slots[Layout.SEED] = saved.seed();
    for (Cell.Kind kind : Cell.Kind.values()) {
      for (Saved.Entry entry : saved.entries()) {
        Cell cell =
            entry.kind() == kind && kind.isDeclared() && kind != Cell.Kind.PARAM
                ? cellFor(entry)
                : null;
        if (cell != null && kind == Cell.Kind.TRIGGER && layout.isDelivered(cell.index())) {
          sends.add(new Saved.Send(cell.name(), 0, List.of()));
        } else if (cell != null) {
          write(cell, entry);
        }
      }
    }
  }

  /** Returns the cell that can hold an entry; null after noting its loss. */
  private @Nullable Cell cellFor(Saved.Entry entry) {
    Cell cell = directory.cell(entry.kind(), entry.state(), entry.name());
    String why =
        cell == null
            ? "is gone"
            : cell.type() != entry.type()
                ? "has another type now and starts afresh"
                : cell.type() == Cell.Type.WORD && !cell.words().contains(entry.word())
                    ? "no longer lists that word and starts afresh"
                    : machine.pinned().contains(cell.name())
                        ? "can no longer differ between machines"
                        : "";
    if (cell == null || !why.isEmpty()) {
      String value =
          switch (entry.type()) {
            case BOOLEAN -> " " + (entry.value() != 0);
            case NUMBER -> " " + Words.number(Double.longBitsToDouble(entry.value()));
            case WORD -> " " + Words.quote(entry.word());
            case BIT, COUNTDOWN, AGE, SPELL, LENGTH, STATE -> "";
          };
      lose(entry.kind(), entry.name(), value + ", but " + why);
      return null;
    }
    return cell;
  }

  /** Queues the saved sends, after the waiting bits of triggers that an edit has made delivered. */
  private void sends() {
    sends.addAll(saved.sends());
    for (Saved.Send send : sends) {
      Cell trigger = directory.cell(Cell.Kind.TRIGGER, send.trigger());
      long ticks = Math.max(1, scale(send.ticks(), RoundingMode.CEILING));
      if (trigger == null || copy.sends.count() == SendQueue.MOST) {
        lose(
            Cell.Kind.TRIGGER,
            send.trigger(),
            trigger == null ? ", but is gone" : ", but the queue is full");
        continue;
      }
      List<VarDef> declared = machine.triggers().get(trigger.index()).fields();
      long[] fields = blank.defaultFields(trigger.index());
      for (Saved.Entry field : send.fields()) {
        Cell cell = cellFor(field);
        int place =
            cell == null || declared.isEmpty() ? -1 : cell.index() - declared.get(0).index();
        if (cell != null && place >= 0 && place < declared.size()) {
          fields[place] = bits(cell, field);
        }
      }
      copy.sends.add(trigger.index(), slots[Layout.TICK] + ticks, fields, 0, declared.size());
    }
  }

  private void write(Cell cell, Saved.Entry entry) {
    cell.write(slots, bits(cell, entry));
  }

  private long bits(Cell cell, Saved.Entry entry) {
    return switch (cell.type()) {
      case SPELL ->
          entry.value() > 0 ? 1 + scale(entry.value() - 1, RoundingMode.HALF_UP) : entry.value();
      case AGE -> scale(entry.value(), RoundingMode.HALF_UP);
      case COUNTDOWN, LENGTH -> scale(entry.value(), RoundingMode.CEILING);
      case WORD -> cell.words().indexOf(entry.word());
      case BIT, BOOLEAN, NUMBER, STATE -> entry.value();
    };
  }

  private void states() {
    active.set(0);
    kept.set(0);
    restoreWaits(null, machine.root(), machine.root());
    List<Match> matches = new ArrayList<>();
    for (Saved.Entry age : saved.entries(Cell.Kind.AGE)) {
      OldState old = age.state();
      if (old == null) {
        write(layout.states().cells(machine.root()).get(0), age);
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
      restoreWaits(match.old(), heir != null && inherits ? heir : state, state);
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
      if (StateSlots.hasOwnAge(above)) {
        layout.states().cells(above).get(0).write(slots, 0);
      }
    }
    // A layer with no age of its own lends its old one to a parent that has none to keep.
    StateDef owner = state;
    while (owner.isLayer() && !StateSlots.hasOwnAge(owner)) {
      owner = owner.parent();
    }
    if (!kept.get(owner.id())) {
      write(layout.states().cells(state).get(0), age);
    }
    kept.set(state.id());
  }

  /** Gives each wait of an old state to the first one with its text in either of two states. */
  private void restoreWaits(@Nullable OldState old, StateDef first, StateDef second) {
    for (Saved.Entry wait : saved.entries()) {
      if (wait.kind() == Cell.Kind.WAIT
          && Objects.equals(wait.state(), old)
          && !restoreWait(wait, first)
          && !restoreWait(wait, second)) {
        lose(Cell.Kind.WAIT, first.label(), " " + Words.quote(wait.name()));
      }
    }
  }

  private boolean restoreWait(Saved.Entry wait, StateDef state) {
    for (Cell cell : layout.states().cells(state)) {
      if (cell.kind() == Cell.Kind.WAIT
          && !waits.get(cell.index())
          && cell.name().equals(directory.upToDate(wait.name()))) {
        write(cell, wait);
        waits.set(cell.index());
        return true;
      }
    }
    return false;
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

  /** Returns null if there is no new state to enter and no wait to work out. */
  private Lowering.@Nullable Gaps gaps() {
    boolean whole = active.equals(kept);
    for (int id = 0; whole && id >= 0; id = active.nextSetBit(id + 1)) {
      StateDef state = machine.states().get(id);
      whole = !state.isExclusive() || layout.states().activeChild(slots, state) != null;
      for (StateDef layer : state.isLayered() ? state.children() : List.<StateDef>of()) {
        whole &= active.get(layer.id());
      }
      for (Cell cell : layout.states().cells(state)) {
        whole &= cell.kind() != Cell.Kind.WAIT || waits.get(cell.index());
      }
    }
    return whole ? null : new Lowering.Gaps(active, kept, waits);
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
    losses.add(
        new Lost(kind, name, kind.noun + " " + Words.quote(name) + " " + kind.verb + ending));
  }

  /** Keeps a number of ticks the same length in seconds. */
  private long scale(long ticks, RoundingMode rounding) {
    long scaled = ticks;
    if (machine.tickRate() != saved.tickRate() && !Ticks.isForever(ticks)) {
      scaled =
          BigDecimal.valueOf(ticks)
              .multiply(BigDecimal.valueOf(machine.tickRate()))
              .divide(BigDecimal.valueOf(saved.tickRate()), 0, rounding)
              .min(BigDecimal.valueOf(Ticks.FOREVER))
              .longValue();
    }
    return Ticks.isForever(scaled) ? Ticks.FOREVER : scaled;
  }
}
