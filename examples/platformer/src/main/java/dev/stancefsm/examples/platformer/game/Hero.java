package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.examples.platformer.bindings.hero.HeroBindings;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine.States;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine.Timers;
import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Tape;

/**
 * The player's character. All that it decides is in hero.yaml and its base,
 * character-controller.yaml: this class only answers their questions and carries out their actions.
 */
public final class Hero implements HeroBindings {
  /** The states of the Actions layer that have a pose of their own. */
  public enum Action {
    IDLE(States.ACTIONS_IDLE),
    WALK(States.ACTIONS_WALK),
    JUMPING(States.ACTIONS_JUMPING),
    FALLING(States.ACTIONS_FALLING),
    SLIDE(States.ACTIONS_SLIDE),
    DASH(States.ACTIONS_DASH),
    EDGE_HOLD(States.ACTIONS_EDGE_HOLD),
    DIRECTIONAL_PIVOT(States.ACTIONS_DIRECTIONAL_PIVOT);

    private final String state;

    Action(String state) {
      this.state = state;
    }
  }

  static final Registry<Hero> REGISTRY =
      Registry.<Hero>builder()
          .include(HeroBindings.REGISTRY)
          // Each sensor runs at most once a tick, and only if an answer that needs it is read.
          .sensor("ground", h -> h.senses.probeGround(), h -> h.world.show(h.senses.ground))
          .neededBy("grounded", "slope_angle")
          .sensor("ceiling", h -> h.senses.probeCeiling(), h -> h.world.show(h.senses.ceiling))
          .neededBy("ceiling")
          .sensor("edge", h -> h.senses.probeEdge(), h -> h.world.show(h.senses.edge))
          .neededBy("at_edge")
          .build();

  private static final double KNOCK_BACK = 13;

  public final Body body = new Body(4, 0, 0.3, 1.5);
  public final StateMachine<Hero> machine;
  public final Gauge coyote;
  public final Gauge jumpBuffer;
  public int health = 8;

  /** The phase of the arms in a fall. A frame action drives it, so no tick may read it. */
  public float flail;

  private final World world;
  private final Senses senses;

  Hero(World world, HotReload<Hero> file) {
    this.world = world;
    senses = new Senses(world, body);
    machine = file.track(file.definition().create(this));
    coyote = new Gauge(machine, Timers.COYOTE);
    jumpBuffer = new Gauge(machine, Timers.JUMP_BUFFER);
  }

  /**
   * Returns the pose to draw. It goes by name and not by an enum view, so that a designer can add a
   * state with no change here; such a state looks idle.
   */
  public Action action() {
    for (State active : machine.activeStates()) {
      for (Action action : Action.values()) {
        if (action.state.equals(active.path())) {
          return action;
        }
      }
    }
    return Action.IDLE;
  }

  void transfer(Tape tape) {
    body.transfer(tape);
    health = tape.pass(health);
  }

  void knockBack(double direction) {
    health--;
    body.speed = Math.signum(direction) * KNOCK_BACK;
    world.effects.add("hurt", body);
  }

  @Override
  public boolean grounded() {
    return senses.ground.hit;
  }

  @Override
  public double slopeAngle() {
    return senses.slopeAngle;
  }

  @Override
  public boolean ceiling() {
    return senses.ceiling.hit;
  }

  @Override
  public boolean atEdge() {
    return senses.edge.hit;
  }

  @Override
  public double move() {
    return world.stick();
  }

  @Override
  public boolean jumpHeld() {
    return world.isHeld(Button.JUMP);
  }

  @Override
  public boolean downHeld() {
    return world.isHeld(Button.DOWN);
  }

  @Override
  public double facing() {
    return body.facing;
  }

  @Override
  public double speed() {
    return body.speed;
  }

  @Override
  public double verticalSpeed() {
    return body.verticalSpeed;
  }

  @Override
  public void accelerate(double towards, double rate) {
    body.approach(towards, rate * World.DT);
  }

  @Override
  public void applyGravity(double gravity, double topSpeed) {
    body.verticalSpeed = Math.max(-topSpeed, body.verticalSpeed - gravity * World.DT);
  }

  @Override
  public void setSpeed(double speed) {
    body.speed = speed;
  }

  @Override
  public void setVerticalSpeed(double speed) {
    body.verticalSpeed = speed;
  }

  @Override
  public void alignToGround(double angle) {
    body.tilt = angle;
  }

  @Override
  public void face(double direction) {
    body.face(direction);
  }

  @Override
  public void crouch() {
    body.crouching = true;
  }

  @Override
  public void stand() {
    body.crouching = false;
  }

  @Override
  public void grabEdge() {
    senses.moveToEdge();
  }

  @Override
  public void effect(String name) {
    world.effects.add(name, body);
  }

  @Override
  public void animateFall(double speed, double seconds) {
    flail += (float) speed * (float) seconds;
  }
}
