package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Pace} of each age, timer and {@code .time} of a machine. */
public final class Paces {
  private final boolean current;

  /** By state id. */
  private final List<Pace> ofStates = new ArrayList<>();

  /** The timers and the {@code .time}s that a {@code paused} or a {@code time_scale} reads. */
  private final IdentityHashMap<Expr, Set<String>> readBy = new IdentityHashMap<>();

  public Paces(Model machine) {
    current = machine.semantics() == Semantics.CURRENT;
    for (StateDef state : machine.states()) {
      Pace outer = state.isRoot() ? Pace.STEADY : of(state.parent());
      ofStates.add(
          !state.hasOwnClock()
              ? outer
              : new Pace(
                  with(outer.pauses(), state, state.behaviour().paused()),
                  with(outer.scales(), state, state.behaviour().timeScale()),
                  null));
    }
  }

  private List<StateDef> with(List<StateDef> outer, StateDef state, @Nullable Expr control) {
    if (control == null) {
      return outer;
    }
    Set<String> names = new HashSet<>();
    for (Expr part : Walk.throughNames(control)) {
      if (part instanceof Expr.TimerRef timer) {
        names.add(timer.name());
      } else if (part instanceof Expr.Member member && member.kind() == Expr.Member.Kind.TIME) {
        names.add(ExprText.of(member.subject()));
      }
    }
    readBy.put(control, names);
    List<StateDef> all = new ArrayList<>(outer);
    all.add(state);
    return List.copyOf(all);
  }

  /** Returns the pace of a state's age. */
  public Pace of(StateDef state) {
    return ofStates.get(state.id());
  }

  /** Returns the pace of a timer and of its {@code within}. */
  public Pace of(TimerDef timer) {
    Pace pace = ofName(timer.owner(), timer.name());
    Expr own = timer.paused();
    if (own == null) {
      return pace;
    }
    boolean never = own instanceof Expr.Literal literal && !literal.value().isTrue();
    return new Pace(List.of(), pace.scales(), never ? null : timer);
  }

  /** Returns the pace of a sampled name's {@code .time}. */
  public Pace of(SampleDef sample) {
    return ofName(sample.owner(), sample.name());
  }

  /** A pause or a scale leaves alone what it reads, or else a hit-stop would never end. */
  private Pace ofName(StateDef owner, String name) {
    Pace around = current ? of(owner) : Pace.STEADY;
    if (around.isSteady()) {
      return around;
    }
    List<StateDef> pauses = new ArrayList<>(around.pauses());
    pauses.removeIf(state -> reads(state.behaviour().paused(), name));
    List<StateDef> scales = new ArrayList<>(around.scales());
    scales.removeIf(state -> reads(state.behaviour().timeScale(), name));
    return new Pace(List.copyOf(pauses), List.copyOf(scales), null);
  }

  private boolean reads(@Nullable Expr control, String name) {
    return Objects.requireNonNull(readBy.get(control)).contains(name);
  }
}
