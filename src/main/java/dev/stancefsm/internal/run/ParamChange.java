package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a game did to one of a machine's own params, between two ticks.
 *
 * @param value null if the param follows the definition again
 */
public record ParamChange(String name, @Nullable Value value) implements Input {
  /** Returns the change that leaves a param as a machine has it now. */
  public static ParamChange of(Instance machine, Cell param) {
    return new ParamChange(
        param.name(), machine.isOwn(param) ? machine.paramValue(param.name()) : null);
  }

  /** Returns the changes that give a new machine the params that are this one's own. */
  public static List<ParamChange> ownOf(Instance machine) {
    List<ParamChange> own = new ArrayList<>();
    for (Cell param : machine.layout().params()) {
      if (machine.isOwn(param)) {
        own.add(of(machine, param));
      }
    }
    return own;
  }

  /** Makes the change, unless an edit has removed the param, retyped it or pinned it. */
  @Override
  public void giveTo(Instance machine) {
    Cell param = machine.executable().nameIndex().cell(Cell.Kind.PARAM, name);
    if (param != null && value == null) {
      machine.resetParam(param);
    } else if (param != null
        && value != null
        && param.type() == Cell.Type.of(value)
        && !machine.model().pinned().contains(param.name())) {
      machine.setParam(param, value.bits());
    }
  }
}
