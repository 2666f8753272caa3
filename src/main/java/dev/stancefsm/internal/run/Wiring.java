package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a machine runs on, and who watches it. It never changes, so that all the machines of an
 * executable that nobody watches share one, and so that a probe may come or go while the others are
 * being told.
 */
public final class Wiring {
  private static final Probe[] NO_PROBES = {};

  final Executable executable;
  final RetiredNames retired;
  final Probe[] probes;

  /** Whether the code reads params from slots, and does not have them built in. */
  final boolean tunable;

  final Executable.Code code;

  /** The same but for {@link #tunable}, kept so that changing over allocates only once. */
  private @Nullable Wiring twin;

  Wiring(Executable executable, RetiredNames retired) {
    this(executable, retired, NO_PROBES, executable.isAlwaysTunable());
  }

  private Wiring(Executable executable, RetiredNames retired, Probe[] probes, boolean tunable) {
    this.executable = executable;
    this.retired = retired;
    this.probes = probes;
    this.tunable = tunable;
    Executable.Use use =
        switch (deepest()) {
          case STATES -> Executable.Use.PLAY;
          case CALLS -> Executable.Use.TAP;
          case EVENTS, EVALUATION -> Executable.Use.TRACE;
        };
    this.code = executable.code(use, tunable);
  }

  public Executable executable() {
    return executable;
  }

  public Model model() {
    return executable.model();
  }

  public RetiredNames retired() {
    return retired;
  }

  /** Returns a named value or condition, ready to work out for a machine with this wiring. */
  public Query named(int index) {
    return executable.query(index, tunable);
  }

  private Probe.Depth deepest() {
    Probe.Depth deepest = Probe.Depth.STATES;
    for (Probe probe : probes) {
      deepest = probe.depth().compareTo(deepest) > 0 ? probe.depth() : deepest;
    }
    return deepest;
  }

  Executable.Code stopCode() {
    return executable.code(
        deepest() == Probe.Depth.STATES ? Executable.Use.STOP : Executable.Use.TAP_STOP, tunable);
  }

  Wiring with(Probe probe) {
    Probe[] more = Arrays.copyOf(probes, probes.length + 1);
    more[probes.length] = probe;
    Arrays.sort(more, (one, other) -> Boolean.compare(one.isToldLast(), other.isToldLast()));
    return new Wiring(executable, retired, more, tunable);
  }

  Wiring without(Probe probe) {
    List<Probe> rest = new ArrayList<>(Arrays.asList(probes));
    rest.remove(probe);
    return new Wiring(executable, retired, rest.toArray(NO_PROBES), tunable);
  }

  /** Returns the wiring for a machine that has, or has not, params of its own. */
  Wiring forOwnParams(boolean own) {
    if (own == tunable || executable.isAlwaysTunable()) {
      return this;
    }
    Wiring other = twin;
    if (other == null) {
      other = new Wiring(executable, retired, probes, own);
      other.twin = this;
      twin = other;
    }
    return other;
  }

  Wiring movedTo(Executable next) {
    RetiredNames names = next.retiredAfter(executable, retired);
    Wiring shared = next.wiring();
    return probes.length == 0 && names == shared.retired
        ? shared
        : new Wiring(next, names, probes, shared.tunable);
  }

  /** Passes a program's signal on to the probes. */
  void signal(Instance machine, Event event, int subject, int detail) {
    Model model = executable.model();
    if (event == Event.TAKING) {
      taking(machine, model.transitions().get(subject), detail);
    } else if (event == Event.ENTERED || event == Event.EXITED) {
      passing(machine, model.states().get(subject), event == Event.ENTERED);
    } else {
      for (Probe probe : probes) {
        probe.traced(machine, event, subject);
      }
    }
  }

  private void passing(Instance machine, StateDef state, boolean entering) {
    try {
      for (Probe probe : probes) {
        if (entering) {
          probe.entered(machine, state);
        } else {
          probe.exited(machine, state);
        }
      }
    } catch (Throwable thrown) {
      throw listenerFault(thrown, state.position(), state);
    }
  }

  private void taking(Instance machine, TransitionDef transition, int target) {
    StateDef source = transition.source();
    int id =
        target >= 0 ? target : (int) machine.slots()[executable.layout().states().memory(source)];
    StateDef to = id == 0 ? source.parent().initial() : machine.model().states().get(id);
    StateDef left = source;
    if (source.encloses(to)) {
      left = to.parent();
      while (!machine.isActive(left)) {
        left = left.parent();
      }
    }
    StateDef from = ActiveStates.innermost(machine.core(), left);
    try {
      for (Probe probe : probes) {
        probe.taking(machine, transition, from, to);
      }
    } catch (Throwable thrown) {
      throw listenerFault(thrown, transition.position(), source);
    }
  }

  private static Fault listenerFault(Throwable thrown, Position position, StateDef state) {
    return Fault.at(thrown, Site.outsideTheGame(Site.LISTENER, position, state.id()));
  }
}
