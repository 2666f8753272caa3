package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The way from one definition to an edit of it. It comes to what saving a machine and loading it
 * would, but looks up each name once for all machines. Thread-safe; it does not keep the old
 * definition alive.
 */
public final class Migration {
  /**
   * An old cell and its new one.
   *
   * @param to null unless the slot can be copied as it is; the value then goes as a saved one does
   */
  private record Route(Cell from, @Nullable Cell to) {}

  /**
   * Where some states go, and the old cell of each entry that this was worked out from. Those go by
   * identity, since two waits may be equal in one machine and not in the next.
   */
  private record Plan(StateMapping states, IdentityHashMap<Saved.Entry, Cell> sources) {
    long read(Saved.Entry entry, long[] slots) {
      return Objects.requireNonNull(sources.get(entry)).read(slots);
    }
  }

  /** A machine with many layers and memories has more combinations than are worth keeping. */
  private static final int MAX_PLANS = 1_000;

  private final Executable edited;
  private final List<Route> params = new ArrayList<>();
  private final List<Route> values = new ArrayList<>();
  private final List<Cell> history = new ArrayList<>();

  /** By the ids of the active and the remembered states. */
  private final Map<List<Integer>, Plan> plans = new ConcurrentHashMap<>();

  public Migration(Executable old, Executable edited) {
    this.edited = edited;
    addRoutes(old, Cell.Kind.PARAM, params);
    for (Cell.Kind kind : Mapping.valueKinds()) {
      addRoutes(old, kind, values);
    }
    for (Cell cell : old.layout().cells()) {
      if (cell.kind() == Cell.Kind.HISTORY) {
        history.add(cell);
      }
    }
  }

  /** Moves one machine, where no others will follow it. */
  public static List<Mapping.Lost> move(Instance machine, Executable edited) {
    return new Migration(machine.executable(), edited).move(machine, machine);
  }

  private void addRoutes(Executable old, Cell.Kind kind, List<Route> routes) {
    List<Route> found = new ArrayList<>();
    int[] arrivals = new int[edited.layout().cells(kind).size()];
    for (Cell from : old.layout().cells(kind)) {
      Cell to =
          edited
              .nameIndex()
              .cell(kind, OldState.unlessRoot(old.model(), from.state()), from.name());
      found.add(new Route(from, to));
      if (to != null) {
        arrivals[to.index()]++;
      }
    }
    for (Route route : found) {
      Cell to = route.to();
      boolean copies =
          to != null
              && arrivals[to.index()] == 1
              && to.type() == route.from().type()
              && to.type() != Cell.Type.BIT
              && isCopyable(route.from(), old)
              && isCopyable(to, edited)
              && to.clock().unit() == route.from().clock().unit()
              && to.words().equals(route.from().words())
              && !edited.model().pinned().contains(to.name())
              && edited.model().tickRate() == old.model().tickRate();
      routes.add(copies ? route : new Route(route.from(), null));
    }
  }

  /** A name whose time has a cell of its own goes in two parts, which a mapping keeps alike. */
  private static boolean isCopyable(Cell cell, Executable owner) {
    return owner.layout().named(Cell.Kind.TIME, cell.name()) == null
        || (cell.kind() != Cell.Kind.SAMPLE && cell.kind() != Cell.Kind.TIME);
  }

  /** Gives the edited definition, and the state of a machine of the old one, to it or another. */
  public List<Mapping.Lost> move(Instance machine, Instance heir) {
    machine.requireUnbroken("be saved");
    Model old = machine.model();
    long[] slots = machine.slots();
    Mapping mapping = new Mapping(heir, old.tickRate(), edited);
    for (Route param : params) {
      if (machine.isOwn(param.from())) {
        long bits = machine.paramBits(param.from());
        if (param.to() == null) {
          mapping.put(Saved.Entry.of(old, param.from(), bits));
        } else {
          mapping.setParam(param.to(), bits);
        }
      }
    }
    mapping.begin(machine.phase(), slots[Layout.TICK], slots[Layout.RANDOM], slots[Layout.SEED]);
    for (Route value : values) {
      Cell to = value.to();
      if (to != null) {
        // Even a timer that is over is copied, since it tells an explainer when it ended.
        long word = slots[value.from().slot()];
        boolean deadline = to.type() == Cell.Type.COUNTDOWN && word > 0;
        long ahead = mapping.slots[to.clock().slot()] - slots[value.from().clock().slot()];
        mapping.slots[to.slot()] = deadline ? Math.max(0, word + ahead) : word;
      } else if (!Saved.isBlank(value.from(), slots)) {
        mapping.put(Saved.Entry.of(old, value.from(), value.from().read(slots)));
      }
    }
    Saved.sends(machine.executable(), machine.waitingSends(), slots).forEach(mapping::queue);
    Plan plan = plan(machine);
    return mapping.finish(plan.states(), entry -> plan.read(entry, slots));
  }

  private Plan plan(Instance machine) {
    long[] slots = machine.slots();
    List<Cell> cells = new ArrayList<>(history);
    List<Integer> ids = new ArrayList<>();
    if (machine.phase() == StateCopy.Phase.STARTED) {
      ids.add(-1);
      Saved.addActive(machine.model().root(), machine.layout().states(), slots, cells);
    }
    for (Cell cell : cells) {
      ids.add(cell.type() == Cell.Type.STATE ? (int) cell.read(slots) : cell.index());
    }
    Plan plan = plans.get(ids);
    if (plan == null) {
      cells.removeIf(cell -> Saved.isBlank(cell, slots));
      Saved saved = Saved.of(machine.executable(), StateCopy.of(machine), cells);
      plan = new Plan(new StateMapping(saved, edited), new IdentityHashMap<>());
      for (int i = 0; i < cells.size(); i++) {
        plan.sources().put(saved.entries().get(i), cells.get(i));
      }
      if (plans.size() < MAX_PLANS) {
        plans.put(ids, plan);
      }
    }
    return plan;
  }
}
