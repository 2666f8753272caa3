package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.internal.run.save.Saved;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plays an edited machine beside the recorded one. */
public final class Comparison implements Entry.Visitor {
  private final Player player;
  private final Function<Model, Model> edit;
  private final RecordedGame game;
  private Executable edited;

  /** A state to take on at the next tick, so that a failure to do so is that tick's difference. */
  private @Nullable Saved pending;

  private @Nullable Difference difference;

  /** The state that a recording begins with is not counted. */
  private int jumps = -1;

  /**
   * Prepares to compare, with a player that has not played yet.
   *
   * @param edit gives the edited machine to play beside each definition in the recording
   */
  public Comparison(Player player, Function<Model, Model> edit) {
    this.player = player;
    this.edit = edit;
    this.edited = Executable.withoutGame(edit.apply(player.machine().model()));
    this.game = new RecordedGame(edited);
  }

  /**
   * Compiles an edited file with the recorded types and overridden params. An override follows a
   * rename, and is left out with a note if its param is gone.
   */
  public static Compilation compile(String file, Model recorded, Consumer<String> notes) {
    Catalog game = Catalog.of(recorded.gameNames()).asPartial();
    Map<String, String> overrides = recorded.origin().overrides();
    Compilation plain = Compiler.compile(file, Disk.DEFAULT, Map.of(), game);
    Model edited = plain.model();
    String variant = recorded.origin().variant();
    if (edited != null && !variant.isEmpty() && !edited.variants().has(variant)) {
      notes.accept(
          "the game played the variant " + Words.quote(variant) + ", which the edit lacks");
    }
    if (overrides.isEmpty() && variant.isEmpty()) {
      return plain;
    } else if (edited == null) {
      return Compiler.compile(file, Disk.DEFAULT, overrides, game);
    }
    NameIndex names = Executable.withoutGame(edited).nameIndex();
    Map<String, String> kept = new LinkedHashMap<>();
    overrides.forEach(
        (name, value) -> {
          String now = names.fullName(name);
          ParamDef param =
              edited.params().stream()
                  .filter(each -> each.name().equals(now))
                  .findFirst()
                  .orElse(null);
          if (param == null) {
            notes.accept(
                "the game overrode the param " + Words.quote(name) + ", which the edit lacks");
          } else {
            kept.put(now, param.value().type() == ValueType.TEXT ? value : names.upToDate(value));
          }
        });
    return Compiler.compile(new Origin(edited.origin().sources(), kept, variant), game);
  }

  /** Returns the edited machine, to attach probes to. */
  public Instance machine() {
    return game.machine();
  }

  /** Plays up to the first difference, and returns it; or null if there is none. */
  public @Nullable Difference first() throws IOException {
    for (Entry entry; difference == null && (entry = player.step()) != null; ) {
      entry.accept(this);
    }
    return difference;
  }

  @Override
  public void defined(Entry.Defined entry) {
    edited = Executable.withoutGame(edit.apply(entry.machine()));
  }

  @Override
  public void jump(Entry.Jump entry) {
    Saved state = entry.state();
    jumps += state.phase() == StateCopy.Phase.STOPPED ? 0 : 1;
    pending = state.started() ? state : withoutStartingVars(state);
  }

  /**
   * Leaves fields, and vars that the game has not written, to start as the edited machine has them.
   */
  private Saved withoutStartingVars(Saved state) {
    List<Saved.Entry> rest = new ArrayList<>(state.entries());
    Saved untouched = Saved.of(Tracer.newLike(player.machine()));
    rest.removeAll(untouched.entries(Cell.Kind.VAR));
    rest.removeAll(untouched.entries(Cell.Kind.FIELD));
    return state.withEntries(rest);
  }

  @Override
  public void tick(Entry.Tick entry) {
    difference = play(entry);
  }

  private @Nullable Difference play(Entry.Tick tick) {
    Instance recorded = player.machine();
    Outcome outcome = pending == null ? null : game.jump(pending, edited);
    pending = null;
    if (outcome == null || outcome.whole()) {
      outcome = game.play(tick, recorded.model());
    }
    boolean ended = outcome.whole() && tick.thrown() == null;
    boolean sameStates = ended && sameStates(recorded);
    List<Difference.Var> vars = sameStates ? differingVars(recorded) : List.of();
    if (outcome.followed() && (tick.thrown() != null || (sameStates && vars.isEmpty()))) {
      return null;
    }
    return new Difference(
        recorded.tickCount(),
        jumps,
        player.outcome(),
        Tracer.standing(recorded).leaves(),
        outcome,
        outcome.whole() ? Tracer.standing(game.machine()).leaves() : null,
        vars);
  }

  /** A var follows a rename, as for a save. One that only one side has is not compared. */
  private List<Difference.Var> differingVars(Instance recorded) {
    List<Difference.Var> differing = new ArrayList<>();
    Instance machine = game.machine();
    NameIndex names = machine.executable().nameIndex();
    for (VarDef was : recorded.model().vars()) {
      Cell cell =
          names.cell(Cell.Kind.VAR, OldState.unlessRoot(recorded.model(), was.owner()), was.name());
      if (cell != null) {
        Value before = recorded.varValue(was.index());
        Value now = machine.varValue(cell.index());
        if (!before.equals(now) && !before.matches(now)) {
          differing.add(new Difference.Var(was.name() + " = " + before, cell.name() + " = " + now));
        }
      }
    }
    return differing;
  }

  /** A state that was only renamed or moved is the same state, as it is for a save. */
  private boolean sameStates(Instance recorded) {
    Set<StateDef> ours = new HashSet<>(game.machine().activeStates());
    ours.removeIf(state -> !state.isLeaf());
    for (StateDef state : recorded.activeStates()) {
      if (state.isLeaf() && !ours.remove(game.successor(state, recorded.model()))) {
        return false;
      }
    }
    return ours.isEmpty();
  }
}
