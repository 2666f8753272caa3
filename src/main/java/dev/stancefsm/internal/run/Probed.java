package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The part of a running machine that keeps its probes and tells them what happens. */
abstract class Probed extends Host {
  private static final Probe[] NO_PROBES = {};

  /** Replaced, never changed, so that a probe may come or go while the others are being told. */
  Probe[] probes = NO_PROBES;

  abstract Instance self();

  /** Called when the probes have changed. */
  abstract void chooseRunner();

  public final void attach(Probe probe) {
    probes = Arrays.copyOf(probes, probes.length + 1);
    probes[probes.length - 1] = probe;
    Arrays.sort(probes, (one, other) -> Boolean.compare(one.isToldLast(), other.isToldLast()));
    observed = true;
    chooseRunner();
  }

  /** Removes the first probe that equals one, if any does. */
  public final void detach(Probe probe) {
    List<Probe> rest = new ArrayList<>(Arrays.asList(probes));
    rest.remove(probe);
    probes = rest.toArray(NO_PROBES);
    observed = probes.length > 0;
    chooseRunner();
  }

  final Probe.Depth depth() {
    Probe.Depth deepest = Probe.Depth.STATES;
    for (Probe probe : probes) {
      deepest = probe.depth().compareTo(deepest) > 0 ? probe.depth() : deepest;
    }
    return deepest;
  }

  @Override
  public final void signal(int code, int subject, int detail) {
    Instance machine = self();
    Event event = Event.of(code);
    if (event == Event.TAKING) {
      taking(machine, machine.model().transitions().get(subject), detail);
    } else if (event == Event.ENTERED || event == Event.EXITED) {
      passing(machine, machine.model().states().get(subject), event == Event.ENTERED);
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
        target >= 0 ? target : (int) machine.slots()[machine.executable().layout().memory(source)];
    StateDef to = id == 0 ? source.parent().initial() : machine.model().states().get(id);
    StateDef left = source;
    if (source.encloses(to)) {
      left = to.parent();
      while (!machine.isActive(left)) {
        left = left.parent();
      }
    }
    StateDef from = ActiveStates.innermost(machine, left);
    try {
      for (Probe probe : probes) {
        probe.taking(machine, transition, from, to);
      }
    } catch (Throwable thrown) {
      throw listenerFault(thrown, transition.position(), source);
    }
  }

  private static Fault listenerFault(Throwable thrown, Position position, StateDef state) {
    return Fault.at(
        thrown,
        new Site(-1, List.of(), List.of(), 0, 0, List.of(), Map.of(), position, state.id()));
  }

  @Override
  public final void watch(int note, Value value) {
    for (Probe probe : probes) {
      probe.evaluated(self(), self().executable().note(note), value);
    }
  }

  final void called(Signature name, Arguments given, double number, String text) {
    for (Probe probe : probes) {
      probe.called(self(), name, given, number, text);
    }
  }

  final void replaced() {
    for (Probe probe : probes) {
      probe.replaced(self());
    }
  }
}
