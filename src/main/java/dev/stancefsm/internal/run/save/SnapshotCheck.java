package dev.stancefsm.internal.run.save;

import static dev.stancefsm.internal.run.save.SnapshotFormat.word;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.SendQueue;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Tells whether the words of a snapshot are a state that a machine can run from. A right sum does
 * not, since whoever writes bytes can also sum them. Every number that is used as an index is
 * checked; times and vars may be anything. Nothing allocates.
 */
final class SnapshotCheck {
  private final Model machine;
  private final Layout layout;
  private final int sendWidth;

  SnapshotCheck(Executable executable) {
    this.machine = executable.model();
    this.layout = executable.layout();
    this.sendWidth = executable.sendWidth();
  }

  /** Checks the slots that begin at an index of the bytes. */
  boolean slotsArePossible(ByteBuffer bytes, int start, boolean started) {
    boolean possible =
        word(bytes, start, Layout.TICK) >= 0 && cellsArePossible(bytes, start, layout.cells());
    for (int id = 0; possible && started && id < machine.states().size(); id++) {
      StateDef state = machine.states().get(id);
      possible =
          (state.isRoot() || laneIsPossible(bytes, start, state))
              && (!isActive(bytes, start, state)
                  || cellsArePossible(bytes, start, layout.states().cells(state)));
    }
    return possible;
  }

  /** Checks so many sends that begin at an index of the bytes. */
  boolean sendsArePossible(ByteBuffer bytes, int start, int count) {
    boolean possible = count <= SendQueue.MAX;
    for (int at = 0; possible && at < count * sendWidth; at += sendWidth) {
      long trigger = word(bytes, start, at);
      if (!isPlaceIn(machine.triggers(), trigger)) {
        return false;
      }
      List<VarDef> fields = machine.triggers().get((int) trigger).fields();
      for (int i = 0; i < fields.size(); i++) {
        List<String> words = fields.get(i).words();
        possible &=
            words.isEmpty() || isPlaceIn(words, word(bytes, start, at + SendQueue.HEAD + i));
      }
    }
    return possible;
  }

  private boolean cellsArePossible(ByteBuffer bytes, int start, List<Cell> cells) {
    boolean possible = true;
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      if (cell.type() == Cell.Type.WORD) {
        possible &= isPlaceIn(cell.words(), word(bytes, start, cell.slot()));
      } else if (cell.type() == Cell.Type.STATE) {
        long id = word(bytes, start, cell.slot());
        possible &=
            id == 0
                || isChild(
                    id, cell.kind() == Cell.Kind.HISTORY ? cell.state() : cell.state().parent());
      }
    }
    return possible;
  }

  /** A lane holds one of an active parent's children. Otherwise it is empty, or another's. */
  private boolean laneIsPossible(ByteBuffer bytes, int start, StateDef state) {
    int lane = layout.states().lane(state);
    long id = word(bytes, start, lane);
    if (isActive(bytes, start, state.parent())) {
      return state.isLayer() ? id == state.id() : isChild(id, state.parent());
    }
    return id == 0
        || (id != state.id()
            && isPlaceIn(machine.states(), id)
            && layout.states().lane(machine.states().get((int) id)) == lane);
  }

  private boolean isActive(ByteBuffer bytes, int start, StateDef state) {
    return state.isRoot() || word(bytes, start, layout.states().lane(state)) == state.id();
  }

  private boolean isChild(long id, StateDef parent) {
    return id > parent.id()
        && id <= parent.lastId()
        && machine.states().get((int) id).parent() == parent;
  }

  private static boolean isPlaceIn(List<?> list, long place) {
    return place >= 0 && place < list.size();
  }
}
