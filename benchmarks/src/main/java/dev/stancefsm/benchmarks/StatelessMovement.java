package dev.stancefsm.benchmarks;

import com.github.oxo42.stateless4j.StateMachine;
import com.github.oxo42.stateless4j.StateMachineConfig;

/**
 * The movement machine for stateless4j, which is driven by events. The game offers the events that
 * hold, most urgent first, so all entities can share one configuration.
 */
final class StatelessMovement extends HandWritten {
  private enum Event {
    JUMP,
    WALL_JUMP,
    LAND,
    LOSE_GROUND,
    GRAB_WALL,
    LOSE_WALL,
    AIM,
    STOP_AIMING,
    PEAK,
    CROUCH,
    STAND,
    MOVE,
    STOP
  }

  private static final StateMachineConfig<Move, Event> CONFIG = new StateMachineConfig<>();

  static {
    CONFIG
        .configure(Move.IDLE)
        .permit(Event.JUMP, Move.BULLET_JUMP)
        .permit(Event.LOSE_GROUND, Move.FALL)
        .permit(Event.MOVE, Move.RUN);
    CONFIG
        .configure(Move.RUN)
        .permit(Event.JUMP, Move.BULLET_JUMP)
        .permit(Event.LOSE_GROUND, Move.FALL)
        .permit(Event.CROUCH, Move.SLIDE)
        .permit(Event.STOP, Move.IDLE);
    CONFIG
        .configure(Move.SLIDE)
        .permit(Event.JUMP, Move.BULLET_JUMP)
        .permit(Event.LOSE_GROUND, Move.FALL)
        .permit(Event.STAND, Move.RUN);
    CONFIG
        .configure(Move.BULLET_JUMP)
        .permit(Event.AIM, Move.AIM_GLIDE)
        .permit(Event.PEAK, Move.FALL);
    CONFIG
        .configure(Move.AIM_GLIDE)
        .permit(Event.JUMP, Move.BULLET_JUMP)
        .permit(Event.LAND, Move.IDLE)
        .permit(Event.STOP_AIMING, Move.FALL);
    CONFIG
        .configure(Move.WALL_RUN)
        .permit(Event.WALL_JUMP, Move.BULLET_JUMP)
        .permit(Event.LOSE_WALL, Move.FALL);
    CONFIG
        .configure(Move.FALL)
        .permit(Event.JUMP, Move.BULLET_JUMP)
        .permit(Event.LAND, Move.IDLE)
        .permit(Event.GRAB_WALL, Move.WALL_RUN)
        .permit(Event.AIM, Move.AIM_GLIDE);
  }

  private final StateMachine<Move, Event> machine = new StateMachine<>(Move.IDLE, CONFIG);

  @Override
  void tick(int input) {
    begin(input, machine.getState() == Move.BULLET_JUMP);
    if ((canJump() && offer(Event.JUMP)) || (jumpBuffered() && offer(Event.WALL_JUMP))) {
      takeOff();
    } else {
      offerTheRest();
    }
    switch (machine.getState()) {
      case BULLET_JUMP, FALL -> applyGravity(GRAVITY);
      case AIM_GLIDE -> applyGravity(GLIDE_GRAVITY);
      case WALL_RUN -> applyGravity(WALL_GRAVITY);
      default -> {}
    }
  }

  private boolean offerTheRest() {
    return offer(grounded() ? Event.LAND : Event.LOSE_GROUND)
        || offer(canWallRun() ? Event.GRAB_WALL : Event.LOSE_WALL)
        || (aiming() ? !grounded() && offer(Event.AIM) : offer(Event.STOP_AIMING))
        || (verticalSpeed <= 0 && offer(Event.PEAK))
        || offer(canSlide() ? Event.CROUCH : Event.STAND)
        || offer(moving() ? Event.MOVE : Event.STOP);
  }

  private boolean offer(Event event) {
    boolean permitted = machine.canFire(event);
    if (permitted) {
      machine.fire(event);
    }
    return permitted;
  }

  @Override
  String state() {
    return machine.getState().name();
  }
}
