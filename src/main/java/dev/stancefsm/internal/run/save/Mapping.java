package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a saved state into a definition that may have been edited since. */
public final class Mapping {
  /**
   * Hears of each thing that cannot be kept. Kinds are state, var, timer, trigger, wait, history
   * and previous.
   */
  public interface Losses {
    void lost(String kind, String name, String message);
  }

  private final Saved saved;
  private final Model machine;
  private final Layout layout;
  private final Directory directory;
  private final Losses losses;
  private final long[] slots;

  /**
   * Ids of states that are in their lanes, of those that were saved as active, and of restored
   * waits.
   */
  private final BitSet active = new BitSet();

  private final BitSet kept = new BitSet();
  private final BitSet waits = new BitSet();

  private Mapping(Saved saved, Executable executable, Losses losses) {
    this.saved = saved;
    this.machine = executable.model();
    this.layout = executable.layout();
    this.directory = executable.directory();
    this.losses = losses;
    this.slots = executable.newSlots();
  }

  /** Does the same for a tool that has no use for the losses. */
  public static void apply(Saved saved, Executable executable, Instance instance) {
    apply(saved, executable, instance, (kind, name, message) -> {});
  }

  /** Gives a machine a definition and a state. The machine is untouched until all is mapped. */
  public static void apply(Saved saved, Executable executable, Instance instance, Losses losses) {
    instance.requireIdle("be restored");
    Mapping mapping = new Mapping(saved, executable, losses);
    mapping.values();
    mapping.states();
    Program repair =
        saved.started()
            ? Lowering.repair(
                mapping.machine, mapping.layout, mapping.active, mapping.kept, mapping.waits)
            : null;
    instance.adopt(executable, mapping.slots, repair);
  }

  /**
   * Refuses the save of another machine. A name that only came from a file may have changed with
   * the file's, so then the states decide.
   */
  public static void requireSameMachine(Saved saved, Executable executable) {
    Model machine = executable.model();
    boolean same =
        saved.machine().equals(machine.name())
            || machine.root().traits().formerly().contains(saved.machine())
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

  /** Returns whether most of the old states are left, or there are no others. */
  private static boolean resembles(List<String> outline, Executable executable) {
    int left = 0;
    for (String name : outline) {
      left += executable.directory().hasOrHad(name) ? 1 : 0;
    }
    return 2 * left > outline.size()
        || (left > 0 && outline.containsAll(executable.model().index().names()))
        || outline.equals(Capture.outline(executable.model()));
  }

  private void values() {
    slots[Layout.TICK] = scale(saved.tick(), RoundingMode.HALF_UP);
    slots[Layout.RANDOM] = saved.random();
    slots[Layout.SEED] = saved.seed();
    for (Map.Entry<String, Long> timer : saved.timers().entrySet()) {
      int index = find(Directory.Kind.TIMER, timer.getKey(), "was running, but is gone");
      if (index >= 0 && timer.getValue() > 0) {
        slots[layout.timer(index)] =
            slots[Layout.TICK] + scale(timer.getValue(), RoundingMode.CEILING);
      }
    }
    for (Map.Entry<String, Value> each : saved.vars().entrySet()) {
      int index =
          find(Directory.Kind.VAR, each.getKey(), "was " + each.getValue() + ", but is gone");
      if (index >= 0 && machine.vars().get(index).initial().type() == each.getValue().type()) {
        slots[layout.variable(index)] = each.getValue().bits();
      } else if (index >= 0) {
        lose(
            "var",
            each.getKey(),
            "was " + each.getValue() + ", but has another type now and starts afresh");
      }
    }
    for (String trigger : saved.triggers()) {
      int index = find(Directory.Kind.TRIGGER, trigger, "was waiting, but is gone");
      if (index >= 0) {
        slots[Layout.triggerSlot(index)] |= Layout.waitingBit(index);
      }
    }
  }

  private void states() {
    active.set(0);
    kept.set(0);
    restoreWaits(machine.root(), saved.waits());
    Set<String> activePaths = new HashSet<>();
    // Children come first: where edits have parted a child from its parent, the child wins.
    for (int i = saved.active().size() - 1; i >= 0; i--) {
      activePaths.add(saved.active().get(i).state().path());
      activate(saved.active().get(i));
    }
    for (Saved.Memory memory : saved.history()) {
      StateDef state = successor(memory);
      StateDef child = state == null ? null : directory.child(state, memory.name());
      if (state != null && child != null && layout.last(state) != Layout.NONE) {
        slots[layout.last(state)] = child.id();
      } else if (!activePaths.contains(
          OldState.under(memory.state(), memory.name(), false).path())) {
        lose(
            "history",
            path(memory),
            "would have resumed " + Words.quote(memory.name()) + ", but no longer can");
      }
    }
    for (int id = active.nextSetBit(1); id >= 0; id = active.nextSetBit(id + 1)) {
      int last = layout.last(machine.states().get(id).parent());
      if (last != Layout.NONE) {
        slots[last] = id;
      }
    }
    for (Saved.Memory memory : saved.previous()) {
      StateDef state = successor(memory);
      boolean remembers =
          state != null && layout.memory(state) != Layout.NONE && kept.get(state.parent().id());
      StateDef sibling =
          state != null && remembers ? directory.child(state.parent(), memory.name()) : null;
      if (state != null && sibling != null) {
        slots[layout.memory(state)] = sibling.id();
      } else {
        lose(
            "previous",
            path(memory),
            "would have gone back to " + Words.quote(memory.name()) + ", but no longer can");
      }
    }
  }

  private void activate(Saved.Active old) {
    StateDef state = directory.successor(old.state());
    if (state == null || !fits(state)) {
      lose(
          "state",
          old.state().path(),
          state == null
              ? "was active, but is gone"
              : "was active, but can no longer be together with the others");
      return;
    }
    for (StateDef above = state; !active.get(above.id()); above = above.parent()) {
      active.set(above.id());
      slots[layout.lane(above)] = above.id();
    }
    kept.set(state.id());
    if (!state.isLayer()) {
      slots[layout.entered(state)] = slots[Layout.TICK] - scale(old.age(), RoundingMode.HALF_UP);
    }
    restoreWaits(state, old.waits());
  }

  /** Returns whether a state can be active beside those that already are. */
  private boolean fits(StateDef state) {
    StateDef outermost = state;
    while (!active.get(outermost.id()) && !active.get(outermost.parent().id())) {
      outermost = outermost.parent();
    }
    return active.get(outermost.id()) || slots[layout.lane(outermost)] == 0;
  }

  private void restoreWaits(StateDef state, List<Saved.Wait> old) {
    Map<String, Deque<TransitionDef>> open = new HashMap<>();
    for (TransitionDef transition : state.transitions()) {
      if (transition.after() != null && layout.waitSlot(transition) != Layout.NONE) {
        open.computeIfAbsent(ExprText.of(transition.after()), unused -> new ArrayDeque<>())
            .add(transition);
      }
    }
    for (Saved.Wait wait : old) {
      Deque<TransitionDef> same = open.get(wait.after());
      TransitionDef transition = same == null ? null : same.poll();
      if (transition == null) {
        lose("wait", state.label(), "no longer waits for " + Words.quote(wait.after()));
      } else {
        slots[layout.waitSlot(transition)] = scale(wait.ticks(), RoundingMode.CEILING);
        waits.set(transition.id());
      }
    }
  }

  private @Nullable StateDef successor(Saved.Memory memory) {
    return memory.state() == null ? machine.root() : directory.successor(memory.state());
  }

  private String path(Saved.Memory memory) {
    return memory.state() == null ? machine.name() : memory.state().path();
  }

  private int find(Directory.Kind kind, String name, String ifGone) {
    int index = directory.find(kind, name);
    if (index < 0) {
      lose(kind.id(), name, ifGone);
    }
    return index;
  }

  private void lose(String kind, String name, String what) {
    boolean ofState = kind.equals("wait") || kind.equals("history") || kind.equals("previous");
    losses.lost(kind, name, (ofState ? "state" : kind) + " " + Words.quote(name) + " " + what);
  }

  /** Keeps a number of ticks the same length in seconds. */
  private long scale(long ticks, RoundingMode rounding) {
    if (Ticks.isForever(ticks)) {
      return Ticks.FOREVER;
    }
    BigDecimal scaled =
        BigDecimal.valueOf(ticks)
            .multiply(BigDecimal.valueOf(machine.tickRate()))
            .divide(BigDecimal.valueOf(saved.tickRate()), 0, rounding);
    long bounded = scaled.min(BigDecimal.valueOf(Ticks.FOREVER)).longValue();
    return Ticks.isForever(bounded) ? Ticks.FOREVER : bounded;
  }
}
