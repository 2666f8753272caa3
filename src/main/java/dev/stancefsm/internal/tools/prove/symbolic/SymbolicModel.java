package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Search;
import dev.stancefsm.internal.tools.prove.search.Step;
import dev.stancefsm.internal.tools.prove.search.Trace;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The start and the tick as a transition system: of a machine under some assumptions, or of two
 * with the same inputs.
 */
public final class SymbolicModel {
  /** Begins the name of what a second machine does not share with the first. */
  private static final String APART = "second ";

  /** For how many waiting sends to make room: at first, and at the most. */
  public static final int MIN_CAPACITY = 2;

  public static final int MAX_CAPACITY = 32;

  public final Atoms atoms;

  /**
   * Whether more sends have waited than there is room for. From then on the steps tell no truth.
   */
  public final Unknown overflow;

  /**
   * Whether there was an earlier tick, for which the game could have delayed a send; if that
   * matters.
   */
  public final @Nullable Unknown mayOvertake;

  public final SymbolicStep tick;
  public final SymbolicStep start;
  final Assumptions assumed;
  final List<MachineEncoding> subjects = new ArrayList<>();
  private final Map<Set<String>, SymbolicStep> limited = new HashMap<>();

  /**
   * Runs the machines symbolically. Two share each part of their state that has one name, which is
   * true of them until a step gives it two values.
   *
   * @param capacity for how many sends to wait
   * @param apart the names that they do not share
   */
  public SymbolicModel(
      Atoms atoms,
      List<Executable> machines,
      Assumptions assumed,
      int capacity,
      Set<String> apart) {
    this.atoms = atoms;
    this.assumed = assumed;
    for (Executable machine : machines) {
      boolean second = !subjects.isEmpty();
      subjects.add(
          new MachineEncoding(
              atoms,
              machine,
              assumed,
              capacity,
              machines.get(machines.size() - 1).nameIndex(),
              name -> second && apart.contains(name) ? APART + name : name));
    }
    overflow = flag("overflow");
    mayOvertake =
        subjects.stream().anyMatch(MachineEncoding::canBeOvertaken) ? flag("may overtake") : null;
    tick = new SymbolicStep(this, false, null);
    start = new SymbolicStep(this, true, null);
  }

  /** Returns a part of the state that is true or false. */
  public Unknown flag(String name) {
    return atoms.terms.unknown(name, Unknown.Role.STATE, Unknown.Domain.ofChoices(2));
  }

  /** Returns a tick in which the game sends and changes only some names. */
  public SymbolicStep tickBy(Set<String> names) {
    return limited.computeIfAbsent(names, only -> new SymbolicStep(this, false, only));
  }

  boolean isOrdered(TriggerDef trigger) {
    return subjects.stream().anyMatch(subject -> subject.isDelivered(trigger.name()));
  }

  /** Returns the numbers of places that a send may overtake. */
  List<Integer> overtaken() {
    int all =
        subjects.stream().mapToInt(subject -> subject.capacity).max().orElse(0) + assumed.sends();
    if (mayOvertake == null) {
      return List.of(0);
    }
    return subjects.stream().anyMatch(MachineEncoding::keepsSends)
        ? IntStream.range(0, all).boxed().toList()
        : List.of(0, all);
  }

  /** Returns where the queue has overflowed. */
  public int overflowed() {
    return subjects.stream().allMatch(subject -> subject.capacity == 0)
        ? Bdd.FALSE
        : atoms.is(overflow, 1);
  }

  /**
   * Returns a shortest play that reaches a target, or null if there is none. It delays a send only
   * if no other play does it.
   */
  public @Nullable Trace reach(Step first, Step each, int target, boolean thorough)
      throws Undecided {
    Trace inOrder = new Search(atoms, first, each.allowing(tick.inOrder()), thorough).reach(target);
    return inOrder != null || mayOvertake == null
        ? inOrder
        : new Search(atoms, first, each, thorough).reach(target);
  }

  /** Returns the inputs with which the engine plays a trace. */
  public Script script(Trace trace) {
    ScriptBuilder script = new ScriptBuilder();
    for (int i = 0; i <= trace.lastTick(); i++) {
      (i == 0 ? start : tick).addTo(script, trace.steps().get(i));
    }
    return new Script(script.ticks, trace.seed());
  }
}
