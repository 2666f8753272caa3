package dev.stancefsm;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A definition's variants. Listing the names makes none of them. */
final class VariantMap<C> extends AbstractMap<String, Definition<C>> {
  private final Set<String> names;
  private final Definition<C> definition;

  VariantMap(Set<String> names, Definition<C> definition) {
    this.names = Collections.unmodifiableSet(names);
    this.definition = definition;
  }

  @Override
  public int size() {
    return names.size();
  }

  @Override
  public Set<String> keySet() {
    return names;
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return names.contains(name);
  }

  @Override
  public @Nullable Definition<C> get(@Nullable Object name) {
    return name instanceof String row && names.contains(row) ? definition.variant(row) : null;
  }

  @Override
  public Set<Map.Entry<String, Definition<C>>> entrySet() {
    Map<String, Definition<C>> all = new LinkedHashMap<>();
    names.forEach(name -> all.put(name, definition.variant(name)));
    return Collections.unmodifiableMap(all).entrySet();
  }
}
