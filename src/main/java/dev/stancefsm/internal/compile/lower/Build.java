package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One program in the making. Procedures are filled in from a queue, so no chain of states recurses.
 */
final class Build {
  static final Whole NOW = new Whole.Load(Layout.TICK);
  static final Whole ZERO = new Whole.Literal(0);
  static final Op RETURN = new Op.Return(false);

  private static final List<String> ENTRY_POINTS = List.of("start", "tick", "frame");

  private record Job(int index, String name, Routine routine, StateDef state, int from, int to) {}

  final Model machine;
  final Layout layout;
  final boolean traced;
  final Steps steps;
  final Moves moves;
  final Calls calls;
  final List<Expr> notes = new ArrayList<>();

  private final List<Program.Procedure> procedures = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Deque<Job> queue = new ArrayDeque<>();
  private final Map<String, Test> tags = new HashMap<>();
  private final Map<String, List<StateDef>> tagged = new HashMap<>();

  Build(Model machine, Layout layout, boolean traced) {
    this.machine = machine;
    this.layout = layout;
    this.traced = traced;
    this.calls = new Calls(machine, layout);
    this.moves = new Moves(this);
    this.steps = new Steps(this, moves);
    for (String name : ENTRY_POINTS) {
      define(name, List.of());
    }
    for (StateDef state : machine.states()) {
      for (String tag : state.traits().tags()) {
        tagged.computeIfAbsent(tag, unused -> new ArrayList<>()).add(state);
      }
    }
  }

  Lowered finish(List<List<Op>> entryPoints) {
    for (int i = 0; i < ENTRY_POINTS.size(); i++) {
      procedures.set(
          i, new Program.Procedure(ENTRY_POINTS.get(i), List.copyOf(entryPoints.get(i))));
    }
    for (Job job = queue.poll(); job != null; job = queue.poll()) {
      procedures.set(job.index(), new Program.Procedure(job.name(), List.copyOf(body(job))));
    }
    return new Lowered(calls.program(List.copyOf(procedures)), List.copyOf(notes));
  }

  private List<Op> body(Job job) {
    StateDef state = job.state();
    return switch (job.routine()) {
      case STEP -> steps.step(state);
      case CONTINUE -> steps.carryOn(state);
      case SETTLE -> steps.settle();
      case SETTLE_FIRST -> steps.settleFirst(state);
      case TICK_FRESH -> steps.tickFresh(state);
      case FRAME -> steps.frame(state);
      case ENTER_ONLY -> moves.enterOnly(state);
      case ENTER -> moves.enter(state, false);
      case ENTER_DEEP -> moves.enter(state, true);
      case RESUME -> List.of(eachChild(state, Routine.ENTER, null));
      case RESUME_DEEP -> List.of(eachChild(state, Routine.ENTER_DEEP, null));
      case ENTER_LAYERS -> moves.enterLayers(state, job.from(), job.to());
      case REACH -> moves.reach(state);
      case FINISH_LAYERS -> moves.finishLayers(state);
      case EXIT -> moves.exit(state);
      case EXIT_CHILD -> List.of(eachChild(state, Routine.EXIT, null));
      case NOTE_CHILD -> moves.noteChild(state);
      case MARK_LED -> moves.markLed(state);
    };
  }

  Op run(Routine routine, StateDef state) {
    return new Op.Run(procedure(routine, state, 0, 0));
  }

  int procedure(Routine routine, StateDef state, int from, int to) {
    boolean entersLeaf =
        state.isLeaf() && (routine == Routine.ENTER || routine == Routine.ENTER_DEEP);
    Routine wanted = entersLeaf ? Routine.ENTER_ONLY : routine;
    String name =
        wanted.name().toLowerCase(Locale.ROOT)
            + "_"
            + state.id()
            + (to == 0 ? "" : "_" + from + "_" + to);
    Integer index = find(name);
    if (index == null) {
      index = define(name, List.of());
      queue.add(new Job(index, name, wanted, state, from, to));
    }
    return index;
  }

  @Nullable Integer find(String name) {
    return indexes.get(name);
  }

  int define(String name, List<Op> body) {
    indexes.put(name, procedures.size());
    procedures.add(new Program.Procedure(name, body));
    return procedures.size() - 1;
  }

  /** Runs a routine for the active child of an exclusive state, if its id is wanted. */
  Op eachChild(StateDef state, Routine routine, @Nullable BitSet wanted) {
    List<Op.Case> cases = new ArrayList<>();
    for (StateDef child : state.children()) {
      if (wanted == null || wanted.get(child.id())) {
        cases.add(new Op.Case(child.id(), List.of(run(routine, child))));
      }
    }
    return new Op.Switch(activeChild(state), List.copyOf(cases));
  }

  Whole activeChild(StateDef state) {
    return new Whole.Load(layout.lane(state.initial()));
  }

  Test isActive(StateDef state) {
    return state.isRoot()
        ? new Test.Literal(true)
        : new Test.Wholes(
            Relation.EQUAL, new Whole.Load(layout.lane(state)), new Whole.Literal(state.id()));
  }

  /** Tests one lane at a time, so that the cost does not grow with the states that have the tag. */
  Test isTagged(String tag) {
    Test known = tags.get(tag);
    if (known == null) {
      Map<Integer, BitSet> lanes = new TreeMap<>();
      List<Test> tests = new ArrayList<>();
      for (StateDef state : tagged.getOrDefault(tag, List.of())) {
        if (state.isRoot()) {
          tests.add(isActive(state));
        } else {
          lanes.computeIfAbsent(layout.lane(state), unused -> new BitSet()).set(state.id());
        }
      }
      for (Map.Entry<Integer, BitSet> lane : lanes.entrySet()) {
        BitSet ids = lane.getValue();
        tests.add(
            ids.cardinality() == 1
                ? isActive(machine.states().get(ids.nextSetBit(0)))
                : new Test.Member(lane.getKey(), ids));
      }
      known = new Test.Logic(false, List.copyOf(tests));
      if (tests.size() > Terms.MOST_PARTS_IN_PLACE) {
        known =
            new Test.Returns(
                define(
                    "tagged_" + tags.size(),
                    List.of(new Op.If(known, List.of(new Op.Return(true))))));
      }
      tags.put(tag, known);
    }
    return known;
  }

  Whole age(StateDef state) {
    int entered = layout.entered(state);
    return entered == Layout.NONE
        ? NOW
        : new Whole.Binary(Whole.Operation.SUBTRACT, NOW, new Whole.Load(entered));
  }

  /** Tests whether a slot holds the current tick. */
  static Test isNow(int slot) {
    return slot == Layout.NONE
        ? new Test.Literal(false)
        : new Test.Wholes(Relation.EQUAL, new Whole.Load(slot), NOW);
  }

  static Op update(int slot, Whole.Operation operation, long operand) {
    return new Op.Store(
        slot, new Whole.Binary(operation, new Whole.Load(slot), new Whole.Literal(operand)));
  }

  static Op signal(Event event, int subject, int detail) {
    return new Op.Signal(event.code(), subject, detail);
  }

  void trace(Event event, int subject, List<Op> ops) {
    if (traced) {
      ops.add(signal(event, subject, 0));
    }
  }
}
