package dev.stancefsm.internal.tools.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.StandInGame;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Holds the prover to a search that plays every input in every situation on the real engine. */
class EverySituationTest {
  private static final int MACHINES = Integer.getInteger("machines", 40);
  private static final int MAX_SITUATIONS = 4_000;
  private static final int DECIDED = -1;

  /** A situation after a tick, with the atoms that hold there. Its successors are by input. */
  private record Node(int atoms, StateCopy state, List<Node> next) {
    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }

  private record Condition(String text, IntPredicate holds) {}

  private static final class Explorer extends StandInGame implements Probe {
    final Instance machine;
    final List<Node> starts = new ArrayList<>();
    final Map<List<Object>, Node> nodes = new HashMap<>();
    private final Deque<Node> open = new ArrayDeque<>();
    private final Set<String> happened = new HashSet<>();

    Explorer(Executable executable) {
      machine = new Instance(executable, this);
      machine.attach(this);
      Node unstarted = new Node(0, StateCopy.of(machine), starts);
      play(unstarted, 0);
      play(unstarted, 1);
      while (!open.isEmpty() && nodes.size() <= MAX_SITUATIONS) {
        Node from = open.poll();
        for (int input = 0; input < 8; input++) {
          play(from, input);
        }
      }
    }

    /** An input's lowest bit is p. The rest is no send, a, or a hit of 1 or 2. */
    private void play(Node from, int input) {
      from.state().restore(machine.core());
      happened.clear();
      for (Signature name : machine.model().gameNames()) {
        set(new TickEvent.AnswerSet(name, List.of(), Value.of(input % 2 == 1)));
      }
      if (input >= 2) {
        new TickEvent.Sent(
                input < 4 ? "a" : "hit", 1, Map.of("damage", Value.of(input < 6 ? 1 : 2)))
            .giveTo(machine);
      }
      if (machine.isStarted()) {
        machine.model().triggers().stream()
            .filter(each -> machine.isWaiting(each.index()))
            .forEach(each -> happened.add(each.name()));
        machine.tick();
      } else {
        machine.start();
      }
      machine.activeStates().forEach(state -> happened.add("in(" + state.name() + ")"));
      happened.add("n == " + machine.varValue(0));
      happened.add(machine.ticksLeft(0) > 0 ? "w" : "");
      happened.add(input % 2 == 1 ? "p" : "");
      int atoms =
          happened.stream()
              .mapToInt(SmallMachine.ATOMS::indexOf)
              .filter(i -> i >= 0)
              .map(i -> 1 << i)
              .sum();
      from.next()
          .add(
              nodes.computeIfAbsent(
                  key(atoms),
                  unused -> {
                    open.add(new Node(atoms, StateCopy.of(machine), new ArrayList<>()));
                    return open.getLast();
                  }));
    }

    private List<Object> key(int atoms) {
      List<Cell> cells = new ArrayList<>(machine.layout().cells());
      machine.activeStates().forEach(state -> cells.addAll(machine.layout().states().cells(state)));
      List<Object> key =
          new ArrayList<>(
              List.of(atoms, machine.activeStates(), TickEvent.Sent.waitingIn(machine, 99)));
      for (Cell cell : cells) {
        boolean grows =
            List.of(Cell.Type.AGE, Cell.Type.TRUE_FOR, Cell.Type.STOPWATCH).contains(cell.type());
        key.add(
            Math.min(cell.read(machine.slots()), grows ? 3 * cell.clock().unit() : Long.MAX_VALUE));
      }
      return key;
    }

    @Override
    public void act(Signature name, List<Value> arguments) {
      happened.add("did(" + name.name() + ")");
    }

    @Override
    public void entered(Instance instance, StateDef state) {
      happened.add("entered(" + state.name() + ")");
    }

    @Override
    public void exited(Instance instance, StateDef state) {
      happened.add("exited(" + state.name() + ")");
    }

    @Override
    public void postponed(Instance instance, int trigger) {
      happened.remove(instance.model().triggers().get(trigger).name());
    }

    /**
     * Returns the first tick in which a monitor, from its memory and the atoms, can be decided; or
     * -1.
     */
    int earliest(IntBinaryOperator monitor, Set<Node> orIn) {
      Set<List<Object>> seen = new HashSet<>();
      List<Map.Entry<Node, Integer>> arriving =
          starts.stream().map(start -> Map.entry(start, 0)).toList();
      for (int tick = 0; !arriving.isEmpty(); tick++) {
        List<Map.Entry<Node, Integer>> later = new ArrayList<>();
        for (Map.Entry<Node, Integer> each : arriving) {
          int memory = monitor.applyAsInt(each.getValue(), each.getKey().atoms());
          if (memory == DECIDED || orIn.contains(each.getKey())) {
            return tick;
          } else if (seen.add(List.of(each.getKey(), memory))) {
            each.getKey().next().forEach(next -> later.add(Map.entry(next, memory)));
          }
        }
        arriving = later;
      }
      return -1;
    }

    /** Returns where a goal is out of reach, perhaps by sends of {@code a} alone. */
    Set<Node> lost(Condition goal, Condition unless, boolean byA) {
      Set<Node> lost = new HashSet<>(nodes.values());
      lost.removeIf(node -> goal.holds().test(node.atoms()));
      for (boolean shrunk = true; shrunk; ) {
        shrunk = false;
        for (Node node : List.copyOf(lost)) {
          int p = node.atoms() >> SmallMachine.ATOMS.indexOf("p") & 1;
          if (!lost.containsAll(
              byA ? List.of(node.next().get(p), node.next().get(2 + p)) : node.next())) {
            shrunk = lost.remove(node);
          }
        }
      }
      lost.removeIf(node -> unless.holds().test(node.atoms()));
      return lost;
    }
  }

  private static Condition condition(Random random, int parts) {
    int atom = random.nextInt(SmallMachine.ATOMS.size());
    boolean negated = random.nextInt(5) == 0;
    Condition one =
        new Condition(
            (negated ? "not " : "") + SmallMachine.ATOMS.get(atom),
            atoms -> (atoms >> atom & 1) == (negated ? 0 : 1));
    Condition rest = parts > 1 ? condition(random, parts - 1) : null;
    return rest == null
        ? one
        : new Condition(one.text() + " and " + rest.text(), one.holds().and(rest.holds()));
  }

  private static String verdict(int tick, boolean wanted) {
    return (tick >= 0 == wanted ? "holds" : "broken") + (tick < 0 ? "" : " " + tick);
  }

  @Test
  void everyVerdictAndEveryLengthIsTheSame() {
    Map<String, Integer> counts = new HashMap<>();
    for (int seed = 0; seed < MACHINES; seed++) {
      String head =
          "machine: "
              + SmallMachine.of(seed)
              + "\nassume: {sends: 1, steady: all, numbers: {hit.damage: 1..2}}\nrules:\n";
      Explorer all = new Explorer(Rules.read(head + "- never: false").rules().get(0).executable());
      if (all.nodes.size() > MAX_SITUATIONS) {
        continue;
      }
      Random random = new Random(seed * 31L + 7);
      Condition rare = condition(random, 3);
      Condition a = condition(random, 1);
      Condition b = condition(random, 2);
      Condition c = condition(random, 1);
      Condition d = condition(random, 1);
      int ticks = 1 + random.nextInt(5);
      IntBinaryOperator nothing = (memory, atoms) -> 0;
      Map<String, String> expected = new LinkedHashMap<>();
      expected.put(
          "never: " + rare.text(),
          verdict(
              all.earliest((memory, atoms) -> rare.holds().test(atoms) ? DECIDED : 0, Set.of()),
              false));
      expected.put(
          "can_happen: " + b.text(),
          verdict(
              all.earliest((memory, atoms) -> b.holds().test(atoms) ? DECIDED : 0, Set.of()),
              true));
      // A monitor's memory has a bit for each earlier tick that still counts, by how long ago it
      // was.
      expected.put(
          "after: %s, never: %s, for: %d ticks, until: %s"
              .formatted(a.text(), b.text(), ticks, c.text()),
          verdict(
              all.earliest(
                  (memory, atoms) -> {
                    int open = c.holds().test(atoms) ? 0 : (memory << 1) & ((2 << ticks) - 1);
                    return open != 0 && b.holds().test(atoms)
                        ? DECIDED
                        : open | (a.holds().test(atoms) ? 1 : 0);
                  },
                  Set.of()),
              false));
      expected.put(
          "whenever: %s, then: %s, within: %d ticks, unless: %s"
              .formatted(b.text(), d.text(), ticks, c.text()),
          verdict(
              all.earliest(
                  (memory, atoms) -> {
                    int open =
                        d.holds().or(c.holds()).test(atoms)
                            ? 0
                            : memory << 1 | (b.holds().test(atoms) ? 1 : 0);
                    return open >> ticks != 0 ? DECIDED : open;
                  },
                  Set.of()),
              false));
      String reach = "can_always_reach: " + a.text() + ", unless: " + b.text();
      expected.put(reach, verdict(all.earliest(nothing, all.lost(a, b, false)), false));
      expected.put(reach + ", by: a", verdict(all.earliest(nothing, all.lost(a, b, true)), false));
      List<String> rules = List.copyOf(expected.keySet());
      List<Verdict> verdicts =
          Rules.prove(
              head + String.join("", rules.stream().map(rule -> "- {" + rule + "}\n").toList()));
      for (int i = 0; i < rules.size(); i++) {
        Verdict verdict = verdicts.get(i);
        // The search above delays no send.
        boolean delays =
            verdict.play() != null && verdict.play().ticks().toString().contains("ticks=2");
        String outcome = delays ? "delayed" : verdict.outcome().id();
        counts.merge(outcome, 1, Integer::sum);
        if (!delays
            && !outcome.equals("undecided")
            && !verdict.notes().contains("There may be a shorter play.")) {
          assertEquals(
              expected.get(rules.get(i)), Rules.brief(verdict), head + "- {" + rules.get(i) + "}");
        }
      }
    }
    assertTrue(counts.get("holds") > MACHINES && counts.get("broken") > MACHINES, counts::toString);
    assertTrue(counts.getOrDefault("undecided", 0) <= MACHINES / 10, counts::toString);
  }
}
