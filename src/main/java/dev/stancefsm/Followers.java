package dev.stancefsm;

import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The machines that follow one definition from edit to edit. They are held weakly. */
final class Followers<C> {
  private static final class Follower<C> extends WeakReference<StateMachine<C>> {
    /** The params in which it differs from the others. */
    final Map<String, String> own;

    boolean behind;

    Follower(StateMachine<C> machine, Map<String, String> own) {
      super(machine);
      this.own = own;
    }
  }

  private final List<Follower<C>> followers = new ArrayList<>();
  private final List<Follower<C>> behind = new ArrayList<>();

  /** The definition, for each set of params that some follower has. */
  private final Map<Map<String, String>, Definition<C>> variants = new HashMap<>();

  /** These two wait here while game code that throws keeps a catching up from its end. */
  private final Set<Loss> losses = new LinkedHashSet<>();

  private boolean moved;

  private Definition<C> definition;
  private int sweepAt = 64;

  Followers(Definition<C> definition) {
    this.definition = definition;
  }

  Definition<C> definition() {
    return definition;
  }

  void add(StateMachine<C> machine) {
    if (followers.size() >= sweepAt) {
      followers.removeIf(follower -> follower.get() == null);
      sweepAt = 64 + 2 * followers.size();
    }
    Origin theirs = origin(machine.definition());
    Origin ours = origin(definition);
    Map<String, String> own = new HashMap<>(theirs.overrides());
    own.entrySet().removeAll(ours.overrides().entrySet());
    Follower<C> follower = new Follower<>(machine, Map.copyOf(own));
    followers.add(follower);
    if (!theirs.hasTextOf(ours)) {
      fallBehind(follower);
    }
  }

  void remove(StateMachine<C> machine) {
    for (Follower<C> follower : followers) {
      if (follower.get() == machine) {
        follower.clear();
      }
    }
  }

  /** Takes an edit as the definition. No machine moves until {@link #catchUp}. */
  void lead(Definition<C> edited) {
    edited.executable().succeed(definition.executable());
    definition = edited;
    variants.clear();
    followers.forEach(this::fallBehind);
  }

  private void fallBehind(Follower<C> follower) {
    if (!follower.behind) {
      follower.behind = true;
      behind.add(follower);
    }
  }

  /**
   * Moves each machine that is behind and can be. Returns null, allocating nothing, if none was.
   */
  @Nullable List<Loss> catchUp() {
    try {
      for (int i = 0; i < behind.size(); i++) {
        move(behind.get(i));
      }
    } finally {
      behind.removeIf(follower -> !follower.behind || follower.get() == null);
    }
    if (!moved) {
      return null;
    }
    List<Loss> all = List.copyOf(losses);
    losses.clear();
    moved = false;
    return all;
  }

  private void move(Follower<C> follower) {
    StateMachine<C> machine = follower.get();
    if (machine != null && !machine.isBroken()) {
      Definition<C> next = variants.computeIfAbsent(follower.own, this::variant);
      if (machine.definition() != next) {
        machine.instance().requireIdle("be reloaded");
        follower.behind = false;
        moved = true;
        losses.addAll(machine.migrate(next));
      }
      follower.behind = false;
    }
  }

  /** A param that the edit has removed, or that no longer takes its value, is let go. */
  private Definition<C> variant(Map<String, String> own) {
    Map<String, String> kept = new HashMap<>();
    for (ParamDef param : definition.executable().model().params()) {
      if (own.containsKey(param.name())) {
        kept.put(param.name(), own.get(param.name()));
      }
    }
    try {
      return kept.isEmpty() ? definition : definition.withParams(kept);
    } catch (DefinitionException unfit) {
      return definition;
    }
  }

  private static Origin origin(Definition<?> definition) {
    return definition.executable().model().origin();
  }
}
