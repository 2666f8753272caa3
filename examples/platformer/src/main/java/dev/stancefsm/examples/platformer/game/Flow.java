package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Var;
import dev.stancefsm.examples.platformer.physics.Tape;

/** The screens and menus, run by game-flow.yaml. That file decides when the world moves. */
public final class Flow {
  static final Registry<Flow> REGISTRY =
      Registry.<Flow>builder()
          .predicate("level_loaded", f -> f.loaded)
          .predicate("hero_dead", f -> f.world.hero.health <= 0)
          .action("load_level", Flow::load)
          .action("unload_level", f -> f.loaded = false)
          .action("step_cutscene", f -> f.cutsceneTicks++)
          .action("step_world", f -> f.world.stepLevel())
          .build();

  public final StateMachine<Flow> machine;
  public boolean loaded;
  public int cutsceneTicks;

  final Trigger confirm;
  final Trigger cancel;
  final Trigger options;
  final Trigger quit;
  private final World world;
  private final Var labels;

  Flow(World world, HotReload<Flow> file) {
    Definition<Flow> definition = file.definition();
    this.world = world;
    confirm = definition.trigger("confirm");
    cancel = definition.trigger("cancel");
    options = definition.trigger("options");
    quit = definition.trigger("quit");
    labels = definition.variable("labels");
    machine = file.track(definition.create(this));
  }

  /** Returns whether the player wants the names of states over the enemies and the door. */
  public boolean showsLabels() {
    return machine.getBoolean(labels);
  }

  void transfer(Tape tape) {
    loaded = tape.pass(loaded);
    cutsceneTicks = tape.pass(cutsceneTicks);
  }

  private void load() {
    world.resetLevel();
    loaded = true;
  }
}
