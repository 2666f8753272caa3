package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.MachineCore;
import dev.stancefsm.internal.run.save.Mapping.Lost;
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
 * The machines that hot reload tracks, held weakly and moved in the order of tracking. The
 * watcher's thread may ask for {@link #definitions}; all else is for the game's.
 */
public final class TrackedMachines {
  private static final class Tracked extends WeakReference<MachineCore> {
    boolean behind;

    /** The identity of what the machine ran when it was last looked at. */
    volatile Object ran;

    Tracked(MachineCore machine) {
      super(machine);
      ran = Instance.executableOf(machine).identity();
    }
  }

  private final Map<MachineCore, Tracked> byMachine = new WeakHashMap<>();

  /** Shared by the two threads, under its own lock. */
  private final Set<Tracked> inOrder = new LinkedHashSet<>();

  private final List<Tracked> behind = new ArrayList<>();

  /** These two wait here while game code that throws keeps a catching up from its end. */
  private final Set<Lost> losses = new LinkedHashSet<>();

  private boolean moved;

  /** Whether the game has itself migrated a machine, perhaps to an old version. */
  private volatile boolean strayed;

  /** Gives where the machines of a definition are to go, or null if they stay. */
  private final Function<Executable, Version.@Nullable Move> moves;

  public TrackedMachines(Function<Executable, Version.@Nullable Move> moves) {
    this.moves = moves;
  }

  public void add(MachineCore machine, boolean current) {
    Tracked tracked = byMachine.computeIfAbsent(machine, Tracked::new);
    synchronized (inOrder) {
      inOrder.add(tracked);
    }
    if (!current) {
      fallBehind(tracked);
    }
  }

  /**
   * Returns what the machines run, and forgets those that are gone. To another thread, one that the
   * game has just migrated may still show its old definition.
   */
  public Set<Executable> definitions() {
    Set<Executable> definitions = new LinkedHashSet<>();
    synchronized (inOrder) {
      for (Iterator<Tracked> each = inOrder.iterator(); each.hasNext(); ) {
        Tracked tracked = each.next();
        MachineCore machine = tracked.get();
        if (machine == null) {
          each.remove();
          continue;
        }
        Executable runs = Instance.executableOf(machine);
        definitions.add(runs);
        if (tracked.ran != runs.identity()) {
          tracked.ran = runs.identity();
          strayed = true;
        }
      }
    }
    return definitions;
  }

  /** Has the next {@link #catchUp} look at every machine. */
  public void fallBehind() {
    synchronized (inOrder) {
      for (Tracked tracked : inOrder) {
        fallBehind(tracked);
      }
    }
  }

  private void fallBehind(Tracked tracked) {
    if (!tracked.behind) {
      tracked.behind = true;
      behind.add(tracked);
    }
  }

  /**
   * Moves each machine that is behind and can be. Returns null, allocating nothing, if none was.
   */
  public @Nullable List<Lost> catchUp() {
    if (strayed) {
      strayed = false;
      fallBehind();
    }
    try {
      for (int i = 0; i < behind.size(); i++) {
        move(behind.get(i));
      }
    } finally {
      behind.removeIf(tracked -> !tracked.behind || tracked.get() == null);
    }
    if (!moved) {
      return null;
    }
    List<Lost> all = List.copyOf(losses);
    losses.clear();
    moved = false;
    return all;
  }

  private void move(Tracked tracked) {
    MachineCore core = tracked.get();
    Instance machine = core == null ? null : Instance.of(core);
    if (machine != null && !machine.isBroken()) {
      Version.Move move = moves.apply(machine.executable());
      if (move != null) {
        machine.requireIdle("be reloaded");
        tracked.behind = false;
        moved = true;
        losses.addAll(move.losses());
        tracked.ran = move.to().identity();
        losses.addAll(move.migration().move(machine, machine));
      }
      tracked.behind = false;
    }
  }
}
