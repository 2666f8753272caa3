package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the states that could be one. Two are equivalent if they do the same, have equivalent
 * parents and first children, and lead to equivalent states under the same conditions. States start
 * in one block for each {@link Fingerprint}, and a {@link Partition} splits the blocks until that
 * holds.
 */
public final class Equivalence {
  /** The labels of a state's edges in the partition. Its transitions follow its children. */
  private static final int PARENT = 0;

  private static final int INITIAL = 1;
  private static final int MAX_ROUNDS = 4;

  /**
   * One way to merge.
   *
   * @param groups sets of siblings that can be one, each in file order; none lies inside a state
   *     that is itself merged into an earlier one
   * @param handovers the ids of the transitions within a group that go when it is merged
   * @param survivors for each state that goes, at any depth, the one that stays in its place
   */
  public record Merges(
      List<List<StateDef>> groups, BitSet handovers, Map<StateDef, StateDef> survivors) {
    /** Returns how many states merging removes. */
    int saved() {
      int saved = 0;
      for (List<StateDef> group : groups) {
        for (StateDef state : group.subList(1, group.size())) {
          saved += state.lastId() - state.id() + 1;
        }
      }
      return saved;
    }
  }

  private final Model machine;
  private final Reach reach;
  private final Predicate<TransitionDef> kept;
  private final DistinctStates distinct;

  /** By state id: a number that states share if they do the same, transitions aside. */
  private final int[] bodies;

  private final Handovers handovers;

  /** Considers only the states within reach, and only some transitions, which lead nowhere else. */
  public Equivalence(Model machine, Reach reach, Predicate<TransitionDef> kept) {
    this.machine = machine;
    this.reach = reach;
    this.kept = kept;
    this.distinct = new DistinctStates(machine, reach, this::transitions);
    this.bodies = number(this::body);
    this.handovers = new Handovers(machine, this::transitions, bodies);
  }

  /**
   * Returns the names whose sampling runs a sensor, in order. Dropping their last use would show.
   */
  public static List<String> sensingSamples(Model machine) {
    return machine.samples().stream()
        .filter(sample -> TransitionFacts.leavesATrace(sample.subject()))
        .map(SampleDef::name)
        .collect(Collectors.toList());
  }

  /** Returns whether a state, or one inside it, declares names or is named by a live expression. */
  public boolean isNamed(StateDef state) {
    return distinct.named.get(state.id());
  }

  /** Returns merges that leave every transition as it is. */
  Merges strict() {
    return merges(refine(new BitSet()), new BitSet());
  }

  /** Returns merges that change no action that the game sees. */
  public Merges exact() {
    Merges strict = strict();
    Merges withHandovers = without(handovers.unnoticed());
    return withHandovers.saved() > strict.saved() ? withHandovers : strict;
  }

  /** Returns merges that would change only what happens in the tick of a handover. */
  public Merges apartFromHandovers() {
    return without(handovers.all);
  }

  /** A handover can go only if its ends turn out equivalent; putting one back can part others. */
  private Merges without(List<TransitionDef> candidates) {
    List<TransitionDef> left = new ArrayList<>(candidates);
    for (int round = 0; round < MAX_ROUNDS && !left.isEmpty(); round++) {
      BitSet ignored = new BitSet();
      left.forEach(handover -> ignored.set(handover.id()));
      int[] blocks = refine(ignored);
      Set<StateDef> parted = new HashSet<>();
      for (TransitionDef handover : left) {
        if (blocks[handover.source().id()] != blocks[Handovers.target(handover).id()]) {
          parted.add(handover.source());
        }
      }
      if (!left.removeIf(handover -> parted.contains(handover.source()))) {
        return merges(blocks, ignored);
      }
    }
    return new Merges(List.of(), new BitSet(), Map.of());
  }

  /** Returns those of a state's transitions that are considered. */
  private List<TransitionDef> transitions(StateDef state) {
    List<TransitionDef> transitions = new ArrayList<>(state.transitions());
    transitions.removeIf(transition -> !reach.contains(state) || !kept.test(transition));
    return transitions;
  }

  private Object body(StateDef state) {
    if (state.isRoot() || !reach.contains(state) || distinct.unique.get(state.id())) {
      return state;
    }
    boolean byName = state.isLayer() || distinct.amongSiblings.get(state.id());
    return List.of(Fingerprint.of(state), byName ? List.of(state.name()) : List.of());
  }

  /** Numbers the states from 0, giving the same number to those with equal prints. */
  private int[] number(Function<StateDef, Object> print) {
    Map<Object, Integer> numbers = new HashMap<>();
    int[] numbered = new int[machine.states().size()];
    for (StateDef state : machine.states()) {
      numbered[state.id()] = numbers.computeIfAbsent(print.apply(state), added -> numbers.size());
    }
    return numbered;
  }

  /**
   * Returns a block for each state id, shared by those that are equivalent if some transitions are
   * ignored.
   */
  private int[] refine(BitSet ignored) {
    Predicate<TransitionDef> counts = kept.and(transition -> !ignored.get(transition.id()));
    Partition partition = new Partition(number(state -> print(state, counts)));
    for (StateDef state : machine.states()) {
      if (state.isRoot() || !reach.contains(state)) {
        continue;
      }
      partition.link(state.id(), PARENT, state.parent().id());
      int label = INITIAL;
      for (StateDef child : state.isExclusive() ? List.of(state.initial()) : state.children()) {
        partition.link(state.id(), label++, child.id());
      }
      for (TransitionDef transition : state.transitions()) {
        if (counts.test(transition) && transition.targets().size() == 1) {
          partition.link(state.id(), label++, transition.targets().get(0).id());
        }
      }
    }
    return partition.refine();
  }

  private Object print(StateDef state, Predicate<TransitionDef> counts) {
    List<Object> print = new ArrayList<>(List.of(bodies[state.id()]));
    state.transitions().stream().filter(counts).map(Fingerprint::of).forEach(print::add);
    return print;
  }

  private Merges merges(int[] blocks, BitSet ignored) {
    // By the id of a parent that stays, and a block. The first of each stays too.
    Map<List<Integer>, List<StateDef>> siblings = new LinkedHashMap<>();
    Map<StateDef, StateDef> survivors = new LinkedHashMap<>();
    for (StateDef parent : machine.states()) {
      StateDef staying = survivors.getOrDefault(parent, parent);
      for (StateDef child : parent.children()) {
        List<StateDef> group =
            siblings.computeIfAbsent(
                List.of(staying.id(), blocks[child.id()]), key -> new ArrayList<>(1));
        if (!group.isEmpty()) {
          survivors.put(child, group.get(0));
        }
        if (staying == parent) {
          group.add(child);
        }
      }
    }
    return new Merges(
        siblings.values().stream().filter(group -> group.size() > 1).collect(Collectors.toList()),
        ignored,
        survivors);
  }
}
