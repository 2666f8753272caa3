package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Pace;
import dev.stancefsm.internal.compile.model.Paces;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Layout} that only pauses, time scales and lone {@code after}s need: the
 * clocks of timers and names, and some bits for each state. A state's own clock is its age, in
 * {@link StateSlots}.
 */
public final class ClockSlots {
  /**
   * The clock of all the timers and names that have one pace.
   *
   * @param timers those that run on it
   */
  record Shared(Clock clock, Pace pace, List<TimerDef> timers) {}

  /** The bit that says that a sample changed in a state's pause. */
  record Missed(SampleDef sample, Cell bit) {}

  /** By what makes their paces differ. */
  private final Map<List<Object>, Shared> shared = new LinkedHashMap<>();

  private final Map<StateDef, Cell> paused = new HashMap<>();
  private final Map<Integer, Cell> acted = new HashMap<>();

  /** By the state that has the {@code paused}, and then by the sample's index. */
  final Map<StateDef, Map<Integer, Missed>> missed = new LinkedHashMap<>();

  /** The same, by the name of the sample. */
  private final Map<String, List<Cell>> missedOfName = new HashMap<>();

  /** By timer: the first of its neighbours that has the same {@code paused}, or itself. */
  final int[] pausesWith;

  private final Model machine;
  private final StateSlots states;
  private final Paces paces;

  final int firstPaused;
  final int firstActed;
  final int firstMissed;
  final int endOfMissed;

  /** The first slot that is still free. */
  private int end;

  ClockSlots(Model machine, Paces paces, StateSlots states, int first) {
    this.machine = machine;
    this.paces = paces;
    this.states = states;
    boolean current = machine.semantics() == Semantics.CURRENT;
    firstPaused = first;
    for (StateDef state : machine.states()) {
      if (state.behaviour().paused() != null) {
        Cell bit = bit(Cell.Kind.PAUSED, state, "", firstPaused, paused.size());
        paused.put(state, bit);
        if (current) {
          states.cells(state).add(bit);
        }
      }
    }
    firstActed = after(firstPaused, paused.size());
    for (TransitionDef transition : machine.transitions()) {
      Expr after = transition.after();
      if (current && after != null && transition.actsOnce()) {
        Cell bit =
            bit(Cell.Kind.ACTED, transition.source(), ExprText.of(after), firstActed, acted.size());
        acted.put(transition.id(), bit);
        states.cells(transition.source()).add(bit);
      }
    }
    firstMissed = after(firstActed, acted.size());
    endOfMissed = after(firstMissed, current && !machine.samples().isEmpty() ? placeMissed() : 0);
    end = endOfMissed;
    pausesWith = new int[machine.timers().size()];
    TimerDef last = null;
    for (TimerDef timer : machine.timers()) {
      boolean joins = last != null && timer.paused() != null && pauseTogether(last, timer);
      last = joins || timer.paused() == null ? last : timer;
      pausesWith[timer.index()] = (last != null && joins ? last : timer).index();
    }
  }

  private static Cell bit(Cell.Kind kind, StateDef state, String name, int first, int index) {
    return new Cell(
        kind, state, name, index, Cell.Type.BIT, first + index / Layout.TRIGGERS_PER_SLOT);
  }

  private static int after(int first, int bits) {
    return first + (bits + Layout.TRIGGERS_PER_SLOT - 1) / Layout.TRIGGERS_PER_SLOT;
  }

  private int placeMissed() {
    int count = 0;
    for (StateDef state : machine.states()) {
      StateDef pauser = nearestPause(state);
      if (pauser == null) {
        continue;
      }
      for (Expr part : Walk.throughNames(state)) {
        if (part instanceof Expr.Member edge
            && edge.type() == ValueType.BOOLEAN
            && missed(state, edge.sample()) == null) {
          SampleDef sample = machine.samples().get(edge.sample());
          Cell bit = bit(Cell.Kind.MISSED, pauser, sample.name(), firstMissed, count++);
          missed
              .computeIfAbsent(pauser, unused -> new LinkedHashMap<>())
              .put(sample.index(), new Missed(sample, bit));
          missedOfName.computeIfAbsent(sample.name(), unused -> new ArrayList<>()).add(bit);
          states.cells(pauser).add(bit);
        }
      }
    }
    return count;
  }

  private static boolean pauseTogether(TimerDef one, TimerDef other) {
    return one.owner().id() == other.owner().id()
        && Objects.equals(one.paused(), other.paused())
        && Walk.parts(one.paused(), Expr.Draw.class).isEmpty()
        && Walk.parts(one.paused(), Expr.Chance.class).isEmpty();
  }

  /** Returns the clock of a pace, and places it if it is new. */
  Clock place(Pace pace, @Nullable TimerDef user) {
    if (pace.isSteady()) {
      return Clock.STEADY;
    }
    TimerDef own = pace.timer();
    List<Object> key =
        List.of(pace.pauses(), pace.scales(), own == null ? -1 : pausesWith[own.index()]);
    Shared known = shared.get(key);
    if (known == null) {
      known = new Shared(new Clock(end++, pace.unit()), pace, new ArrayList<>());
      shared.put(key, known);
    }
    if (user != null) {
      known.timers().add(user);
    }
    return known.clock();
  }

  /** Places a slot for something else. */
  int place() {
    return end++;
  }

  int end() {
    return end;
  }

  Collection<Shared> shared() {
    return shared.values();
  }

  /** Sets the clocks of timers and names to a time, in slots that have no deadlines yet. */
  public void setAll(long[] slots, long time) {
    for (Shared each : shared()) {
      slots[each.clock().slot()] = time;
    }
  }

  /** Returns the bit of a state that has {@code paused}. */
  Cell paused(StateDef state) {
    return Objects.requireNonNull(paused.get(state));
  }

  /** Returns whether the last tick paused an active state, or one around it. Allocates nothing. */
  public boolean isPaused(long[] slots, StateDef state) {
    List<StateDef> pauses = paces.of(state).pauses();
    for (int i = 0; i < pauses.size(); i++) {
      if (paused(pauses.get(i)).read(slots) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns the bit that a transition sets as it acts, if it does so only once; or else null. */
  public @Nullable Cell acted(TransitionDef transition) {
    return acted.get(transition.id());
  }

  /** Returns the bit by which a state sees an edge that fell in its pause; null if it has none. */
  @Nullable Cell missed(StateDef reader, int sample) {
    StateDef pauser = nearestPause(reader);
    Missed edge = pauser == null ? null : missed.getOrDefault(pauser, Map.of()).get(sample);
    return edge == null ? null : edge.bit();
  }

  /** Returns all the bits of one sampled name. */
  List<Cell> missed(String name) {
    return missedOfName.getOrDefault(name, List.of());
  }

  private @Nullable StateDef nearestPause(StateDef state) {
    List<StateDef> pauses = paces.of(state).pauses();
    return pauses.isEmpty() ? null : pauses.get(pauses.size() - 1);
  }
}
