package dev.stancefsm;

import dev.stancefsm.internal.run.Instance;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The machines that a {@link HotReload} tracks, held weakly and moved in the order of tracking. The
 * watcher's thread may ask for {@link #definitions}; all else is for the game's.
 */
final class Followers<C> {
  private static final class Follower<C> extends WeakReference<StateMachine<C>> {
    boolean behind;

    /** The identity of what the machine ran when it was last looked at. */
    volatile Object ran;

    Follower(StateMachine<C> machine) {
      super(machine);
      ran = machine.executable().identity();
    }
  }

  private final Map<StateMachine<C>, Follower<C>> byMachine = new WeakHashMap<>();

  /** Shared by the two threads, under its own lock. */
  private final Set<Follower<C>> inOrder = new LinkedHashSet<>();

  private final List<Follower<C>> behind = new ArrayList<>();

  /** These two wait here while game code that throws keeps a catching up from its end. */
  private final Set<Loss> losses = new LinkedHashSet<>();

  private boolean moved;

  /** Whether the game has itself migrated a machine, perhaps to an old version. */
  private volatile boolean strayed;

  /** Gives where the machines of a definition are to go, or null if they stay. */
  private final Function<Definition<C>, Edition.@Nullable Move<C>> moves;

  Followers(Function<Definition<C>, Edition.@Nullable Move<C>> moves) {
    this.moves = moves;
  }

  void add(StateMachine<C> machine, boolean current) {
    Follower<C> follower = byMachine.computeIfAbsent(machine, Follower::new);
    synchronized (inOrder) {
      inOrder.add(follower);
    }
    if (!current) {
      fallBehind(follower);
    }
  }

  void remove(StateMachine<C> machine) {
    Follower<C> follower = byMachine.remove(machine);
    if (follower != null) {
      follower.clear();
    }
  }

  /**
   * Returns what the machines run, and forgets those that are gone. To another thread, one that the
   * game has just migrated may still show its old definition.
   */
  Set<Definition<C>> definitions() {
    Set<Definition<C>> definitions = new LinkedHashSet<>();
    synchronized (inOrder) {
      for (Iterator<Follower<C>> each = inOrder.iterator(); each.hasNext(); ) {
        Follower<C> follower = each.next();
        StateMachine<C> machine = follower.get();
        if (machine == null) {
          each.remove();
          continue;
        }
        GameExecutable<C> runs = machine.executable();
        definitions.add(runs.definition);
        if (follower.ran != runs.identity()) {
          follower.ran = runs.identity();
          strayed = true;
        }
      }
    }
    return definitions;
  }

  /** Has the next {@link #catchUp} look at every machine. */
  void fallBehind() {
    synchronized (inOrder) {
      for (Follower<C> follower : inOrder) {
        fallBehind(follower);
      }
    }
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
    if (strayed) {
      strayed = false;
      fallBehind();
    }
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
      Edition.Move<C> move = moves.apply(machine.definition());
      if (move != null) {
        Instance.of(machine).requireIdle("be reloaded");
        follower.behind = false;
        moved = true;
        losses.addAll(move.losses());
        follower.ran = move.to().executable().identity();
        losses.addAll(machine.migrate(move.to()));
      }
      follower.behind = false;
    }
  }
}
