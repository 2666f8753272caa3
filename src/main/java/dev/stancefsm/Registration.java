package dev.stancefsm;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One name in a registry. */
record Registration<C>(
    Signature.Kind kind,
    String name,
    List<ValueType> parameters,
    Linkage.Callback callback,
    List<String> sensors,
    String description,
    @Nullable Consumer<? super C> debugDraw) {

  /** Makes one whose function takes {@link Args} unless the parameters are null. */
  static <C> Registration<C> of(
      Signature.Kind kind, String name, @Nullable List<Type> parameters, Object function) {
    if (!Names.isName(name)) {
      throw new IllegalArgumentException(Words.quote(name) + " cannot be a name. " + Names.RULE);
    }
    List<ValueType> types = new ArrayList<>();
    for (Type type : parameters == null ? List.<Type>of() : parameters) {
      types.add(
          type == Type.BOOLEAN
              ? ValueType.BOOLEAN
              : type == Type.NUMBER ? ValueType.NUMBER : ValueType.TEXT);
    }
    Linkage.Callback callback =
        new Linkage.Callback(Objects.requireNonNull(function, name), parameters != null);
    return new Registration<>(kind, name, List.copyOf(types), callback, List.of(), "", null);
  }

  String key() {
    return kind.key(name);
  }

  Registration<C> needing(List<String> more) {
    if (kind == Signature.Kind.ACTION || kind == Signature.Kind.SENSOR) {
      throw new IllegalStateException(
          kind.id()
              + " "
              + Words.quote(name)
              + " cannot need a sensor; only predicates, values and switchers do");
    }
    Set<String> all = new LinkedHashSet<>(sensors);
    all.addAll(more);
    return new Registration<>(
        kind, name, parameters, callback, List.copyOf(all), description, debugDraw);
  }

  /** Two registries may each have given sensors to a name that they got from a third. */
  boolean differsOnlyInSensors(Registration<?> other) {
    return !sensors.equals(other.sensors)
        && other.equals(
            new Registration<>(
                kind, name, parameters, callback, other.sensors, description, debugDraw));
  }

  Registration<C> describedAs(String text) {
    return new Registration<>(
        kind, name, parameters, callback, sensors, Objects.requireNonNull(text), debugDraw);
  }

  Registration<C> drawnBy(Consumer<? super C> hook) {
    return new Registration<>(
        kind, name, parameters, callback, sensors, description, Objects.requireNonNull(hook));
  }

  static Catalog catalog(Collection<? extends Registration<?>> registrations) {
    Map<String, Signature> sensors = new LinkedHashMap<>();
    List<Signature> all = new ArrayList<>();
    for (Registration<?> each : registrations) {
      if (each.kind == Signature.Kind.SENSOR) {
        sensors.put(each.name, each.signature(sensors));
      }
    }
    for (Registration<?> each : registrations) {
      all.add(
          each.kind == Signature.Kind.SENSOR
              ? Objects.requireNonNull(sensors.get(each.name))
              : each.signature(sensors));
    }
    return Catalog.of(all);
  }

  private Signature signature(Map<String, Signature> known) {
    List<Signature> needed = new ArrayList<>();
    for (String sensor : sensors) {
      Signature found = known.get(sensor);
      if (found == null) {
        throw new IllegalArgumentException(
            Words.quote(name)
                + " needs sensor "
                + Words.quote(sensor)
                + ", which is not registered. "
                + Spelling.suggest(sensor, known.keySet(), "Add it with sensor()."));
      }
      needed.add(found);
    }
    return new Signature(name, kind, parameters, List.copyOf(needed), description);
  }
}
