package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.model.StateDef;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way from the top of a file to a value. Where the format takes one value or a list, the one
 * value is item 0.
 */
public record KeyPath(List<Step> steps) {
  public static final KeyPath ROOT = new KeyPath(List.of());

  /** A map's key or, if that is null, a list's index. */
  public record Step(@Nullable String key, int index) {}

  /** Returns where a state is written in its machine's own file, or would be laid over a base's. */
  public static KeyPath of(StateDef state) {
    return state.isRoot()
        ? ROOT
        : of(state.parent()).key(state.isLayer() ? "layers" : "states", state.name());
  }

  public KeyPath key(String... keys) {
    Stream<Step> more = Stream.of(keys).map(key -> new Step(key, 0));
    return new KeyPath(Stream.concat(steps.stream(), more).toList());
  }

  public KeyPath item(int index) {
    return new KeyPath(Stream.concat(steps.stream(), Stream.of(new Step(null, index))).toList());
  }

  public KeyPath parent() {
    return new KeyPath(steps.subList(0, steps.size() - 1));
  }

  public Step last() {
    return steps.get(steps.size() - 1);
  }

  public boolean startsWith(KeyPath other) {
    return steps.size() >= other.steps.size()
        && steps.subList(0, other.steps.size()).equals(other.steps);
  }
}
