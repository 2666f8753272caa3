package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.List;

/**
 * The player's character. All that it decides is in hero.yaml and its base,
 * character-controller.yaml: this class only answers their questions and carries out their actions.
 */
public final class Hero {
  /** The states of the Actions layer that have a pose of their own. */
  public enum Action {
    IDLE("Idle"),
    WALK("Walk"),
    JUMPING("Jumping"),
    FALLING("Falling"),
    SLIDE("Slide"),
    DASH("Dash"),
    EDGE_HOLD("EdgeHold"),
    DIRECTIONAL_PIVOT("DirectionalPivot");

    private final String state;

    Action(String state) {
      this.state = state;
    }
  }

  private static final List<Type> NUMBER = List.of(Type.NUMBER);
  private static final List<Type> TWO_NUMBERS = List.of(Type.NUMBER, Type.NUMBER);

  static final Registry<Hero> REGISTRY =
      Registry.<Hero>builder()
          // Each sensor runs at most once a tick, and only if an answer that needs it is read.
          .sensor("ground", h -> h.senses.probeGround(), h -> h.world.show(h.senses.ground))
          .sensor("ceiling", h -> h.senses.probeCeiling(), h -> h.world.show(h.senses.ceiling))
          .sensor("edge", h -> h.senses.probeEdge(), h -> h.world.show(h.senses.edge))
          .predicate("grounded", h -> h.senses.ground.hit)
          .needs("ground")
          .number("slope_angle", h -> h.senses.slopeAngle)
          .needs("ground")
          .predicate("ceiling", h -> h.senses.ceiling.hit)
          .needs("ceiling")
          .predicate("at_edge", h -> h.senses.edge.hit)
          .needs("edge")
          .number("move", h -> h.world.stick())
          .predicate("jump_held", h -> h.world.isHeld(Button.JUMP))
          .predicate("down_held", h -> h.world.isHeld(Button.DOWN))
          .number("facing", h -> h.body.facing)
          .number("speed", h -> h.body.speed)
          .number("vertical_speed", h -> h.body.verticalSpeed)
          .action("accelerate", TWO_NUMBERS, (h, a) -> h.accelerate(a.number(0), a.number(1)))
          .action("apply_gravity", TWO_NUMBERS, (h, a) -> h.fall(a.number(0), a.number(1)))
          .action("set_speed", NUMBER, (h, a) -> h.body.speed = a.number(0))
          .action("set_vertical_speed", NUMBER, (h, a) -> h.body.verticalSpeed = a.number(0))
          .action("align_to_ground", NUMBER, (h, a) -> h.body.tilt = a.number(0))
          .action("face", NUMBER, (h, a) -> h.body.face(a.number(0)))
          .action("crouch", h -> h.body.crouching = true)
          .action("stand", h -> h.body.crouching = false)
          .action("grab_edge", h -> h.senses.moveToEdge())
          .action("effect", List.of(Type.TEXT), (h, a) -> h.world.effects.add(a.text(0), h.body))
          .action("animate_fall", TWO_NUMBERS, (h, a) -> h.flail += a.asFloat(0) * a.asFloat(1))
          .build();

  private static final double KNOCK_BACK = 13;

  public final Body body = new Body(4, 0, 0.3, 1.5);
  public final StateMachine<Hero> machine;
  public final Gauge coyote;
  public final Gauge jumpBuffer;
  public int health = 8;

  /** The phase of the arms in a fall. A frame action drives it, so no tick may read it. */
  public float flail;

  final Trigger jump;
  final Trigger slide;

  private final World world;
  private final Senses senses;

  Hero(World world, HotReload<Hero> file) {
    Definition<Hero> definition = file.definition();
    this.world = world;
    senses = new Senses(world, body);
    // Names are looked up once. Handles keep working after a hot reload.
    jump = definition.trigger("jump");
    slide = definition.trigger("slide");
    machine = file.track(definition.create(this));
    coyote = new Gauge(machine, "coyote");
    jumpBuffer = new Gauge(machine, "jump_buffer");
  }

  /**
   * Returns the pose to draw. It goes by name and not by an enum view, so that a designer can add a
   * state with no change here; such a state looks idle.
   */
  public Action action() {
    for (State active : machine.activeStates()) {
      for (Action action : Action.values()) {
        if (action.state.equals(active.name())) {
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

  private void accelerate(double towards, double rate) {
    body.approach(towards, rate * World.DT);
  }

  private void fall(double gravity, double topSpeed) {
    body.verticalSpeed = Math.max(-topSpeed, body.verticalSpeed - gravity * World.DT);
  }
}
