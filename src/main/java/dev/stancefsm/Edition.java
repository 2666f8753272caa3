package dev.stancefsm;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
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
final class Edition<C> {
  /** The definition that some machines go to, and those of their params that it cannot have. */
  record Move<C>(Definition<C> to, List<Loss> losses) {}

  /** A param that {@link Definition#withParams} gave, and the type that its value had. */
  private record Setting(String name, String value, @Nullable ValueType type) {}

  private final Definition<C> definition;

  private final Map<Definition<C>, Move<C>> moves = new WeakHashMap<>();
  private @Nullable Definition<C> predecessor;
  private List<Loss> losses = List.of();

  Edition(Definition<C> definition) {
    this.definition = definition;
  }

  Definition<C> definition() {
    return definition;
  }

  boolean hasTextOf(Definition<C> other) {
    return other == definition || model(other).origin().hasTextOf(model(definition).origin());
  }

  /** Makes this the edition after another, so that new machines know the old names too. */
  void succeed(@Nullable Edition<C> old) {
    if (old != null && old.definition != predecessor) {
      predecessor = old.definition;
      definition.executable().succeed(old.definition.executable());
      losses = EditLosses.between(old.definition.executable(), definition.executable());
    }
  }

  /**
   * Returns what the edit from the edition before has cut loose, whatever state machines are in.
   */
  List<Loss> losses() {
    return losses;
  }

  /** The first call for a definition parses and compiles all that its machines will need. */
  Move<C> moveFrom(Definition<C> old) {
    Move<C> move = moves.get(old);
    if (move == null) {
      move = withParamsOf(old);
      if (move.to() != definition) {
        move.to().executable().succeed(old.executable());
      }
      move.to().executable().prepareAfter(old.executable());
      move.to().executable().migrationFrom(old.executable());
      moves.put(old, move);
    }
    return move;
  }

  private Move<C> withParamsOf(Definition<C> old) {
    Map<String, String> own = new LinkedHashMap<>(model(old).origin().overrides());
    // The new version has the loader's params already, but for any that it has renamed or removed.
    own.entrySet().removeAll(model(definition).origin().overrides().entrySet());
    List<Loss> lost = new ArrayList<>();
    List<Setting> kept = new ArrayList<>();
    for (Map.Entry<String, String> param : own.entrySet()) {
      String name = old.executable().directory().fullName(param.getKey());
      String value = param.getValue();
      String now = definition.executable().directory().fullName(name);
      ValueType had = type(model(old), name);
      ValueType wanted = type(model(definition), now);
      if (wanted == null) {
        lost.add(loss(name, value, "is gone"));
      } else if (wanted != had && wanted != typeInItsFile(old, name)) {
        lost.add(loss(name, value, "has another type now and starts afresh"));
      } else {
        String current =
            had == ValueType.TEXT ? value : definition.executable().directory().upToDate(value);
        kept.add(new Setting(now, current, had));
      }
    }
    Definition<C> tuned = kept.isEmpty() ? definition : tuned(definition, kept);
    return new Move<>(tuned != null ? tuned : oneByOne(kept, lost), List.copyOf(lost));
  }

  /** Takes each param that fits. One may fit only after another, so it goes round again. */
  private Definition<C> oneByOne(List<Setting> left, List<Loss> losses) {
    Definition<C> best = definition;
    for (int before = 0; before != left.size(); ) {
      before = left.size();
      for (Setting setting : List.copyOf(left)) {
        Definition<C> tuned = tuned(best, List.of(setting));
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
  private @Nullable Definition<C> tuned(Definition<C> base, List<Setting> settings) {
    Map<String, String> params = new HashMap<>();
    settings.forEach(setting -> params.put(setting.name(), setting.value()));
    try {
      Definition<C> tuned = base.withParams(params);
      return settings.stream().allMatch(each -> each.type() == type(model(tuned), each.name()))
          ? tuned
          : null;
    } catch (DefinitionException unfit) {
      return null;
    }
  }

  /**
   * An override may always have had another type than the file's value; no edit is then to blame.
   */
  private static @Nullable ValueType typeInItsFile(Definition<?> old, String param) {
    Origin plain = new Origin(model(old).origin().sources(), Map.of());
    return type(Compiler.compile(plain, old.executable().game()).resolved(), param);
  }

  private static @Nullable ValueType type(@Nullable Model model, String name) {
    for (ParamDef param : model == null ? List.<ParamDef>of() : model.params()) {
      if (param.name().equals(name)) {
        return param.value().type();
      }
    }
    return null;
  }

  private static Loss loss(String name, String value, String fate) {
    return new Loss(
        Loss.Kind.PARAM,
        name,
        "param " + Words.quote(name) + " was given " + Words.quote(value) + ", but " + fate);
  }

  private static Model model(Definition<?> definition) {
    return definition.executable().model();
  }
}
