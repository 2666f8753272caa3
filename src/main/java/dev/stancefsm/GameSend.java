package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.SendDraft;
import dev.stancefsm.internal.run.Wiring;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine's draft of a send, in the shape that a game sees. */
final class GameSend extends SendDraft implements Send {
  GameSend(Executable executable) {
    super(executable);
  }

  @Override
  public Send with(String field, double value) {
    return with(find(field, Cell.Type.NUMBER), Double.doubleToLongBits(value));
  }

  @Override
  public Send with(String field, boolean value) {
    return with(find(field, Cell.Type.BOOLEAN), value ? 1 : 0);
  }

  @Override
  public Send with(String field, String word) {
    Cell cell = find(field, Cell.Type.WORD);
    return with(cell, cell == null ? 0 : UnknownName.place(cell, word));
  }

  private Send with(@Nullable Cell field, long bits) {
    if (field != null) {
      fields[field.index() - declared().get(0).index()] = bits;
    }
    return this;
  }

  @Override
  public Send after(double seconds) {
    if (Double.isNaN(seconds)) {
      throw new IllegalArgumentException("a send cannot be due after NaN seconds");
    }
    ticks = Ticks.length(seconds, wiring().model().tickRate(), 1);
    return this;
  }

  /** Returns null if an edit has removed the trigger or the field, or changed the field's type. */
  private @Nullable Cell find(String field, Cell.Type type) {
    Wiring machine = wiring();
    if (trigger == Handle.GONE) {
      return null;
    }
    // The usual case, quickly: a trigger has few fields, and a game names them with literals.
    List<String> names = machine.executable().nameIndex().fieldNames(trigger);
    int place = names.indexOf(field);
    int index =
        place >= 0
            ? declared().get(place).index()
            : Handle.find(
                machine,
                Cell.Kind.FIELD,
                machine.model().triggers().get(trigger).name() + "." + field);
    Cell cell = Handle.typed(machine, Cell.Kind.FIELD, index, type);
    return cell == null || place >= 0 || declared().contains(machine.model().fields().get(index))
        ? cell
        : null;
  }

  private List<VarDef> declared() {
    return wiring().model().triggers().get(trigger).fields();
  }
}
