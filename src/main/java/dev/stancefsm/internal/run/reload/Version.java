package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.save.Mapping.Lost;
import dev.stancefsm.internal.run.save.Migration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One good version of a watched file, and where it takes the machines of older ones. The watcher's
 * thread makes it and works out the moves; once it is handed over, only the game's calls for more.
 */
public final class Version {
  /** The definition that some machines go to, and those of their params that it cannot have. */
  public record Move(Executable to, Migration migration, List<Lost> losses) {}

  /** A param that {@code withParams} gave, and the type that its value had. */
  private record Setting(String name, String value, @Nullable ValueType type) {}

  private final Executable definition;
  private final Loading loading;

  private final Map<Executable, Move> moves = new WeakHashMap<>();
  private @Nullable Executable predecessor;
  private List<Lost> losses = List.of();

  public Version(Executable definition, Loading loading) {
    this.loading = loading;
    this.definition = definition;
  }

  public Executable definition() {
    return definition;
  }

  public boolean hasTextOf(Executable other) {
    return other == definition || other.model().origin().hasTextOf(definition.model().origin());
  }

  /** Makes this the version after another, so that new machines know the old names too. */
  public void succeed(@Nullable Version old) {
    if (old != null && old.definition != predecessor) {
      predecessor = old.definition;
      definition.succeed(old.definition);
      losses = EditLosses.between(old.definition, definition);
    }
  }

  /**
   * Returns what the edit from the version before has cut loose, whatever state machines are in.
   */
  public List<Lost> losses() {
    return losses;
  }

  /** The first call for a definition parses and compiles all that its machines will need. */
  public Move moveFrom(Executable old) {
    Move move = moves.get(old);
    if (move == null) {
      move = withParamsOf(old);
      if (move.to() != definition) {
        move.to().succeed(old);
      }
      move.to().prepareAfter(old);

      moves.put(old, move);
    }
    return move;
  }

  private Move withParamsOf(Executable old) {
    Map<String, String> own = new LinkedHashMap<>(old.model().origin().overrides());
    // The new version has the loader's params already, but for any that it has renamed or removed.
    own.entrySet().removeAll(definition.model().origin().overrides().entrySet());
    List<Lost> lost = new ArrayList<>();
    List<Setting> kept = new ArrayList<>();
    for (Map.Entry<String, String> param : own.entrySet()) {
      String name = old.nameIndex().fullName(param.getKey());
      String value = param.getValue();
      String now = definition.nameIndex().fullName(name);
      ValueType had = type(old.model(), name);
      ValueType wanted = type(definition.model(), now);
      if (wanted == null) {
        lost.add(loss(name, value, "is gone"));
      } else if (wanted != had && wanted != typeInItsFile(old, name)) {
        lost.add(loss(name, value, "has another type now and starts afresh"));
      } else {
        String current = had == ValueType.TEXT ? value : definition.nameIndex().upToDate(value);
        kept.add(new Setting(now, current, had));
      }
    }
    String row = old.model().origin().variant();
    Executable base = definition.withVariant(row);
    if (base == null) {
      base = definition;
      lost.add(Lost.variant(row, definition.model()));
    }
    Executable tuned = kept.isEmpty() ? base : tuned(base, kept);
    Executable to = tuned != null ? tuned : oneByOne(base, kept, lost);
    return new Move(to, new Migration(old, to), List.copyOf(lost));
  }

  /** Takes each param that fits. One may fit only after another, so it goes round again. */
  private Executable oneByOne(Executable base, List<Setting> left, List<Lost> losses) {
    Executable best = base;
    for (int before = 0; before != left.size(); ) {
      before = left.size();
      for (Setting setting : List.copyOf(left)) {
        Executable tuned = tuned(best, List.of(setting));
        if (tuned != null) {
          best = tuned;
          left.remove(setting);
        }
      }
    }
    for (Setting setting : left) {
      losses.add(loss(setting.name(), setting.value(), "can no longer have that value"));
    }
    return best;
  }

  /** Returns null if a value does not fit. A formula whose names are gone would load, as text. */
  private @Nullable Executable tuned(Executable base, List<Setting> settings) {
    Map<String, String> params = new HashMap<>();
    settings.forEach(setting -> params.put(setting.name(), setting.value()));
    Executable tuned = loading.withParams(base, params);
    return tuned != null
            && settings.stream().allMatch(each -> each.type() == type(tuned.model(), each.name()))
        ? tuned
        : null;
  }

  /**
   * An override may always have had another type than the file's value; no edit is then to blame.
   */
  private static @Nullable ValueType typeInItsFile(Executable old, String param) {
    Origin plain = new Origin(old.model().origin().sources(), Map.of());
    return type(Compiler.compile(plain, old.game()).resolved(), param);
  }

  private static @Nullable ValueType type(@Nullable Model model, String name) {
    for (ParamDef param : model == null ? List.<ParamDef>of() : model.params()) {
      if (param.name().equals(name)) {
        return param.value().type();
      }
    }
    return null;
  }

  private static Lost loss(String name, String value, String fate) {
    return new Lost(
        Cell.Kind.PARAM,
        name,
        "param " + Words.quote(name) + " was given " + Words.quote(value) + ", but " + fate);
  }
}
