package dev.stancefsm;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.run.BackendChoice;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.SendDraft;
import dev.stancefsm.internal.run.save.Migration;
import dev.stancefsm.internal.run.save.SnapshotFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The inside of a {@link Definition}: the engine's executable, and its face toward a game. */
final class GameExecutable<C> extends Executable {
  /** The engine's arguments, in the shape that a game sees. */
  static final class GameArgs extends Arguments implements Args {}

  final Definition<C> definition;
  final List<Consumer<? super C>> debugDraws = new ArrayList<>();

  private final List<? extends Registry.MachineHook<? super C>> machineHooks;

  /** A handle for every state and transition, so that telling a listener allocates nothing. */
  private record Handles(List<State> states, List<Transition> transitions) {}

  private volatile @Nullable Handles handles;
  private volatile @Nullable SnapshotFormat snapshotFormat;

  /** By the identity of the executable that they come from. */
  private final Map<Object, Migration> migrations = new WeakHashMap<>();

  GameExecutable(
      Definition<C> definition,
      Model model,
      Registry<? super C> registry,
      BackendChoice backend,
      @Nullable Executable sibling) {
    super(model, link(model, registry), registry.catalog(), backend, sibling);
    this.machineHooks = registry.machineHooks();
    this.definition = definition;
    for (Signature name : model.gameNames()) {
      Consumer<? super C> hook = registry.registration(name).debugDraw();
      if (hook != null) {
        debugDraws.add(hook);
      }
    }
  }

  private static Linkage link(Model model, Registry<?> registry) {
    List<Linkage.Callback> callbacks = new ArrayList<>();
    for (Signature name : model.gameNames()) {
      callbacks.add(registry.registration(name).callback());
    }
    return new Linkage(List.copyOf(callbacks), GameArgs::new);
  }

  @Override
  public Executable withOverrides(Map<String, String> params) {
    return definition.withOnly(params).executable();
  }

  @Override
  protected Executable variant(String row) {
    return definition.variant(row).executable();
  }

  @Override
  protected RuntimeException reported(Failure failure) {
    return new MachineException(failure);
  }

  @Override
  protected SendDraft newDraft() {
    return new GameSend(this);
  }

  /** Hands the game a machine that is about to start for a context. */
  void introduce(StateMachine<C> machine) {
    for (int i = 0; i < machineHooks.size(); i++) {
      machineHooks.get(i).accept(machine.context(), machine);
    }
  }

  SnapshotFormat snapshotFormat() {
    SnapshotFormat known = snapshotFormat;
    if (known == null) {
      known = new SnapshotFormat(this);
      snapshotFormat = known;
    }
    return known;
  }

  synchronized Migration migrationFrom(Executable old) {
    Migration known = migrations.get(old.identity());
    if (known == null) {
      known = new Migration(old, this);
      migrations.put(old.identity(), known);
    }
    return known;
  }

  List<State> states() {
    return handles().states();
  }

  /** The root has no handle. */
  State handle(StateDef state) {
    return states().get(state.id() - 1);
  }

  Transition handle(TransitionDef transition) {
    return handles().transitions().get(transition.id());
  }

  /** Two threads may each make the handles; they are equal, so either will do. */
  private Handles handles() {
    Handles known = handles;
    if (known == null) {
      List<State> states = new ArrayList<>();
      List<Transition> transitions = new ArrayList<>();
      for (StateDef state : model().states().subList(1, model().states().size())) {
        states.add(new State(this, state));
      }
      for (TransitionDef transition : model().transitions()) {
        transitions.add(new Transition(transition));
      }
      known = new Handles(List.copyOf(states), transitions);
      handles = known;
    }
    return known;
  }

  /** Passes what a machine does on to a game's listener. Equal to another for the same listener. */
  record ListenerProbe<C>(StateMachine<C> machine, Listener<? super C> listener) implements Probe {
    @Override
    public void entered(Instance instance, StateDef state) {
      if (!state.isRoot()) {
        listener.onEnter(machine, machine.executable().handle(state));
      }
    }

    @Override
    public void exited(Instance instance, StateDef state) {
      if (!state.isRoot()) {
        listener.onExit(machine, machine.executable().handle(state));
      }
    }

    @Override
    public void taking(Instance instance, TransitionDef transition, StateDef from, StateDef to) {
      GameExecutable<C> own = machine.executable();
      listener.onTransition(machine, own.handle(transition), own.handle(from), own.handle(to));
    }
  }
}
