package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Domain;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** What all the steps of one machine share. */
final class MachineEncoding {
  final Atoms atoms;
  final Executable executable;
  final Lowering lowering;
  final Program program;
  final SymbolicCells cells;

  /**
   * The triggers that can wait from one tick to the next, and those of them that do so in the
   * queue.
   */
  final BitSet waits = new BitSet();

  final List<TriggerDef> queued;

  /** How many sends the queue has room for. */
  final int capacity;

  private final BitSet postponed = new BitSet();
  private final BitSet selfSent = new BitSet();
  private final Assumptions assumed;

  MachineEncoding(
      Atoms atoms,
      Executable executable,
      Assumptions assumed,
      int capacity,
      NameIndex newest,
      UnaryOperator<String> names) {
    Model machine = executable.model();
    this.atoms = atoms;
    this.executable = executable;
    this.assumed = assumed;
    this.lowering = new Lowering(machine, executable.layout(), false);
    this.program = lowering.play(false).program();
    program.procedures().forEach(procedure -> procedure.body().forEach(this::findPostponed));
    Walk.actions(machine, Action.Send.class).forEach(send -> selfSent.set(send.trigger().index()));
    waits.or(postponed);
    waits.or(selfSent);
    this.queued = delivered().stream().filter(trigger -> waits.get(trigger.index())).toList();
    queued.forEach(trigger -> waits.clear(trigger.index()));
    this.capacity = queued.isEmpty() ? 0 : capacity;
    this.cells =
        new SymbolicCells(atoms, machine, executable.layout(), newest, names, this::numbersOf);
  }

  private void findPostponed(Fragment fragment) {
    if (fragment instanceof Operand.Request request && request.verb() == Operand.Verb.POSTPONE) {
      postponed.set(request.message());
    }
    fragment.parts().forEach(this::findPostponed);
  }

  boolean isDelivered(String trigger) {
    int index = executable.nameIndex().find(Cell.Kind.TRIGGER, trigger);
    return index >= 0 && executable.layout().isDelivered(index);
  }

  private List<TriggerDef> delivered() {
    return executable.model().triggers().stream()
        .filter(trigger -> executable.layout().isDelivered(trigger.index()))
        .toList();
  }

  /** Returns whether it can matter that a delayed send comes before those that are waiting. */
  boolean canBeOvertaken() {
    return !queued.isEmpty() && (delivered().size() > 1 || selfSent.get(queued.get(0).index()));
  }

  /**
   * Returns whether the queue can hold sends of several ticks, between which a delayed one can
   * come.
   */
  boolean keepsSends() {
    return queued.stream().anyMatch(trigger -> postponed.get(trigger.index()));
  }

  /** Returns the numbers that a field may hold. */
  Domain numbersOf(VarDef field) {
    if (selfSent.stream()
        .anyMatch(index -> executable.model().triggers().get(index).fields().contains(field))) {
      return Domain.of(Range.ANY, false);
    }
    Domain given = Values.domain(assumed.numbers().get(field.name()));
    double initial = Values.initial(field);
    return Domain.of(given.range().with(initial), given.whole() && initial % 1 == 0);
  }
}
