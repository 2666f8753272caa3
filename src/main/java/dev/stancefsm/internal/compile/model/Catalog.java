package dev.stancefsm.internal.compile.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * All that a game provides, by name.
 *
 * @param values predicates, numbers, text values and switchers
 * @param partial whether the game may have more, whose types are to be inferred
 */
public record Catalog(
    Map<String, Signature> values,
    Map<String, Signature> actions,
    Map<String, Signature> sensors,
    boolean partial) {

  /** Sorts signatures into their namespaces, keeping their order. */
  public static Catalog of(Iterable<Signature> signatures) {
    Map<String, Signature> values = new LinkedHashMap<>();
    Map<String, Signature> actions = new LinkedHashMap<>();
    Map<String, Signature> sensors = new LinkedHashMap<>();
    for (Signature signature : signatures) {
      Signature.Kind kind = signature.kind();
      (kind == Signature.Kind.ACTION ? actions : kind == Signature.Kind.SENSOR ? sensors : values)
          .put(signature.name(), signature);
    }
    return new Catalog(
        Collections.unmodifiableMap(values),
        Collections.unmodifiableMap(actions),
        Collections.unmodifiableMap(sensors),
        false);
  }

  /** Returns these names as only a part of what the game has. */
  public Catalog asPartial() {
    return new Catalog(values, actions, sensors, true);
  }
}
