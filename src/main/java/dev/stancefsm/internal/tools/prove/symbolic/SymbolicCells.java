package dev.stancefsm.internal.tools.prove.symbolic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Operation;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Domain;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A machine's state as unknowns: one for each lane, and one for each cell, counted from now. It is
 * {@link Cell#write} and {@link Cell#read} for all situations at once.
 */
final class SymbolicCells {
  /** A clock is set back before it can show more. */
  private static final double OLDEST = 3.0 * Clock.FAR;

  /** A cell, which counts only while a state is active. */
  private record Part(Cell cell, StateDef owner, Unknown unknown) {}

  private final Atoms atoms;
  private final Model machine;
  private final Layout layout;
  private final UnaryOperator<String> names;
  private final Map<Integer, List<StateDef>> inLane = new LinkedHashMap<>();
  private final Map<Integer, Unknown> lanes = new LinkedHashMap<>();
  private final Map<Integer, List<Part>> inSlot = new LinkedHashMap<>();
  private final Map<Integer, Cases> contents = new HashMap<>();

  /**
   * Names the unknowns.
   *
   * @param newest has the latest names of the cells
   * @param names may change a name, so that this machine does not share that unknown with another
   * @param fields gives the numbers that a field may hold
   */
  SymbolicCells(
      Atoms atoms,
      Model machine,
      Layout layout,
      NameIndex newest,
      UnaryOperator<String> names,
      Function<VarDef, Domain> fields) {
    this.atoms = atoms;
    this.machine = machine;
    this.layout = layout;
    this.names = names;
    for (StateDef state : machine.states().subList(1, machine.states().size())) {
      inLane.computeIfAbsent(layout.states().lane(state), unused -> new ArrayList<>()).add(state);
    }
    inLane.forEach(
        (slot, states) -> {
          int most = states.stream().mapToInt(SymbolicCells::choices).max().orElse(1);
          String name = "lane " + states.stream().map(StateDef::path).toList();
          lanes.put(slot, unknown(name, Role.CONTROL, Domain.ofChoices(most)));
        });
    for (Cell cell : layout.cells()) {
      Cell latest =
          cell.kind().isDeclared()
              ? newest.cell(cell.kind(), OldState.unlessRoot(machine, cell.state()), cell.name())
              : null;
      add(
          cell,
          machine.root(),
          cell.kind().key
              + " "
              + (latest == null ? cell.state().path() + " " + cell.name() : latest.name()),
          fields);
    }
    for (StateDef state : machine.states()) {
      Map<String, Integer> seen = new HashMap<>();
      for (Cell cell : layout.states().cells(state)) {
        String name = cell.kind().key + " " + cell.state().path() + " " + cell.name();
        if (cell.kind() != Cell.Kind.AGE) {
          add(cell, state, name + seen.merge(name, 1, Integer::sum), fields);
        } else if (state.isRoot() || StateSlots.hasOwnAge(state)) {
          // States that share a lane share an age, so there are few unknowns however many states.
          StateDef first =
              state.isRoot()
                  ? state
                  : Objects.requireNonNull(inLane.get(layout.states().lane(state))).get(0);
          StateDef latest = first.isRoot() ? null : newest.successor(OldState.of(machine, first));
          add(
              cell,
              state,
              "age " + (latest == null ? first : latest).path() + " " + cell.clock().unit(),
              fields);
        }
      }
    }
  }

  Unknown unknown(String name, Role role, Domain domain) {
    return atoms.terms.unknown(names.apply(name), role, domain);
  }

  private static int choices(StateDef state) {
    return state.isLayer() ? 1 : state.parent().children().size();
  }

  private void add(Cell cell, StateDef owner, String name, Function<VarDef, Domain> fields) {
    Domain domain =
        switch (cell.type()) {
          case BIT, BOOLEAN -> Domain.ofChoices(2);
          case WORD -> Domain.ofChoices(cell.words().size());
          case STATE -> Domain.ofChoices(1 + remembered(cell).size());
          case NUMBER ->
              cell.kind() == Cell.Kind.FIELD
                  ? fields.apply(machine.fields().get(cell.index()))
                  : Domain.of(
                      cell.kind() == Cell.Kind.SCALE
                          ? Operation.AS_SCALE.apply(Range.ANY, Range.of(0))
                          : Range.ANY,
                      false);
          case COUNTDOWN, LENGTH -> Domain.of(Range.of(0, (double) Ticks.FOREVER), true);
          case AGE -> Domain.of(Range.of(0, OLDEST), true);
          case STOPWATCH, TRUE_FOR -> Domain.of(Range.of(-1, OLDEST), true);
        };
    int slot = cell.slot() == Layout.NONE ? cell.clock().slot() : cell.slot();
    inSlot
        .computeIfAbsent(slot, unused -> new ArrayList<>())
        .add(new Part(cell, owner, unknown(name, Role.STATE, domain)));
  }

  private static List<StateDef> remembered(Cell cell) {
    return (cell.kind() == Cell.Kind.HISTORY ? cell.state() : cell.state().parent()).children();
  }

  /** Returns the slots of a machine that is about to start. */
  Memory unstarted() {
    Map<Integer, Double> values = new HashMap<>();
    machine.varsAndFields().forEach(each -> values.put(layout.slotOf(each), Values.initial(each)));
    Memory memory = new Memory(atoms, slot -> Cases.of(atoms, values.getOrDefault(slot, 0.0)));
    parts().stream()
        .filter(part -> part.cell().type() == Cell.Type.BIT)
        .forEach(part -> memory.bitsOf(part.cell().slot()));
    return memory;
  }

  /** Returns the slots of a machine that is in any state between ticks. */
  Memory started() {
    Memory memory = new Memory(atoms, this::before);
    for (Part part : parts()) {
      if (part.cell().type() == Cell.Type.BIT) {
        memory
            .bitsOf(part.cell().slot())
            .put(part.cell().index() % Layout.TRIGGERS_PER_SLOT, () -> atoms.is(part.unknown(), 1));
      }
    }
    // Most of a tick depends on the first layer's states, so diagrams are smallest with those on
    // top.
    StateDef first = machine.root().isLayered() ? machine.root().children().get(0) : machine.root();
    inLane.forEach(
        (slot, states) -> {
          if (first.holds(states.get(0))) {
            atoms.place(Objects.requireNonNull(lanes.get(slot)));
          }
        });
    return memory;
  }

  private List<Part> parts() {
    return inSlot.values().stream().flatMap(List::stream).toList();
  }

  private int wasActive(StateDef state) {
    if (state.isRoot()) {
      return TRUE;
    }
    Unknown lane = Objects.requireNonNull(lanes.get(layout.states().lane(state)));
    int code = state.isLayer() ? 0 : state.parent().children().indexOf(state);
    int codes = lane.domain.choices();
    // The last child takes the codes that are left, so that any codes make a real configuration.
    return atoms.bdd.and(
        wasActive(state.parent()),
        atoms.codes(lane, codes, code, code == choices(state) - 1 ? codes : code));
  }

  int isActive(Memory memory, StateDef state) {
    return state.isRoot() ? TRUE : memory.load(layout.states().lane(state)).is(state.id());
  }

  /**
   * Returns what a slot holds before a tick. Those that are no cell's hold nothing that matters.
   */
  private Cases before(int slot) {
    Cases known = contents.get(slot);
    if (known == null) {
      known = content(slot);
      contents.put(slot, known);
    }
    return known;
  }

  private Cases content(int slot) {
    Cases value = Cases.of(atoms, 0);
    for (StateDef state : inLane.getOrDefault(slot, List.of())) {
      value = value.replacedWhere(wasActive(state), Cases.of(atoms, state.id()));
    }
    if (!inSlot.containsKey(slot)
        && parts().stream()
            .anyMatch(part -> part.cell().clock().slot() == slot || slot == Layout.TICK)) {
      // What such a clock shows cancels out of all that is worked out from it.
      return Cases.of(
          atoms,
          atoms.terms.unknown("clock " + slot, Role.FREE, Domain.of(Range.of(0, OLDEST), true)));
    }
    for (Part part : inSlot.getOrDefault(slot, List.of())) {
      int active = wasActive(part.owner());
      value = value.replacedWhere(active, written(part, active));
    }
    return value;
  }

  private Cases written(Part part, int where) {
    Cell cell = part.cell();
    Unknown unknown = part.unknown();
    if (cell.type() == Cell.Type.STATE) {
      return Cases.ofChoice(
          atoms,
          unknown,
          code -> atoms.terms.constant(code == 0 ? 0 : remembered(cell).get(code - 1).id()));
    }
    Cases value = Cases.ofUnknown(atoms, unknown);
    if (!isTime(cell)) {
      return value;
    }
    Cases now = before(cell.clock().slot());
    Cases since = now.apply(Operation.LONG_SUBTRACT, value, where);
    return switch (cell.type()) {
      case COUNTDOWN -> now.apply(Operation.LONG_ADD, value, where).map(atoms::positive);
      case STOPWATCH ->
          plus(since, 1)
              .map(atoms::positive)
              .replacedWhere(atoms.below(unknown, 0), Cases.of(atoms, 0));
      case TRUE_FOR ->
          plus(since, 2)
              .map(atoms::positive)
              .replacedWhere(atoms.below(unknown, 1), Cases.of(atoms, 0))
              .replacedWhere(
                  atoms.below(unknown, 0),
                  Cases.of(atoms, -1).apply(Operation.LONG_SUBTRACT, now, where));
      default -> since;
    };
  }

  private static boolean isTime(Cell cell) {
    return cell.slot() != Layout.NONE
        && List.of(Cell.Type.COUNTDOWN, Cell.Type.AGE, Cell.Type.STOPWATCH, Cell.Type.TRUE_FOR)
            .contains(cell.type());
  }

  private Cases plus(Cases value, double constant) {
    return value.apply(Operation.LONG_ADD, Cases.of(atoms, constant), TRUE);
  }

  /** Returns where a timer was running as the tick began. */
  int wasRunning(int timer) {
    return Bdd.not(
        atoms.below(Objects.requireNonNull(inSlot.get(layout.timer(timer))).get(0).unknown(), 1));
  }

  /** Returns the value of each unknown, from the slots. What is inactive is 0. */
  Map<Unknown, Cases> read(Memory memory) {
    Map<Unknown, Cases> next = new LinkedHashMap<>();
    lanes.forEach(
        (slot, lane) ->
            next.put(
                lane,
                memory
                    .load(slot)
                    .map(
                        id -> {
                          StateDef state = machine.states().get((int) id.range.low());
                          return atoms.terms.constant(
                              state.isRoot() || state.isLayer()
                                  ? 0
                                  : state.parent().children().indexOf(state));
                        })));
    for (Part part : parts()) {
      int active = isActive(memory, part.owner());
      Cases others = next.getOrDefault(part.unknown(), Cases.of(atoms, 0));
      next.put(
          part.unknown(),
          active == Bdd.FALSE
              ? others
              : others.replacedWhere(active, read(part.cell(), memory, active)));
    }
    return next;
  }

  private Cases read(Cell cell, Memory memory, int where) {
    if (cell.type() == Cell.Type.BIT) {
      return Cases.ofBoolean(atoms, memory.any(cell.slot(), Layout.waitingBit(cell.index())));
    }
    Cases word =
        memory.load(cell.slot() == Layout.NONE ? cell.clock().slot() : cell.slot()).where(where);
    if (cell.type() == Cell.Type.STATE) {
      return word.map(
          id ->
              atoms.terms.constant(
                  1 + remembered(cell).indexOf(machine.states().get((int) id.range.low()))));
    } else if (!isTime(cell)) {
      return word;
    }
    Cases now = memory.load(cell.clock().slot());
    Cases zero = Cases.of(atoms, 0);
    if (cell.type() == Cell.Type.COUNTDOWN) {
      return word.apply(Operation.LONG_SUBTRACT, now, where)
          .apply(Operation.TIME_LEFT, zero, where);
    } else if (cell.type() == Cell.Type.AGE) {
      return now.apply(Operation.LONG_SUBTRACT, word, where);
    }
    int counting = word.test(zero, where, (a, b) -> atoms.compareLongs(Relation.GREATER, a, b));
    Cases since = now.apply(Operation.LONG_SUBTRACT, word, counting);
    if (cell.type() == Cell.Type.STOPWATCH) {
      return Cases.of(atoms, -1).replacedWhere(counting, plus(since, 1));
    }
    Cases endedNow = Cases.of(atoms, -1).apply(Operation.LONG_SUBTRACT, now, where);
    int ended = word.test(endedNow, where, (a, b) -> atoms.compareLongs(Relation.EQUAL, a, b));
    return zero.replacedWhere(ended, Cases.of(atoms, -1)).replacedWhere(counting, plus(since, 2));
  }
}
