package dev.stancefsm.benchmarks;

import com.badlogic.gdx.ai.fsm.DefaultStateMachine;
import com.badlogic.gdx.ai.fsm.State;
import com.badlogic.gdx.ai.fsm.StateMachine;
import com.badlogic.gdx.ai.msg.Telegram;

/** The movement machine for gdx-ai: an enum of states that all entities share. */
final class GdxMovement extends HandWritten {
  private final StateMachine<GdxMovement, Gait> machine =
      new DefaultStateMachine<>(this, Gait.IDLE);

  @Override
  void tick(int input) {
    begin(input, machine.isInState(Gait.BULLET_JUMP));
    machine.update();
  }

  @Override
  String state() {
    return machine.getCurrentState().name();
  }

  private enum Gait implements State<GdxMovement> {
    IDLE {
      @Override
      public void update(GdxMovement it) {
        if (it.canJump()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (!it.grounded()) {
          it.machine.changeState(FALL);
        } else if (it.moving()) {
          it.machine.changeState(RUN);
        }
      }
    },
    RUN {
      @Override
      public void update(GdxMovement it) {
        if (it.canJump()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (!it.grounded()) {
          it.machine.changeState(FALL);
        } else if (it.canSlide()) {
          it.machine.changeState(SLIDE);
        } else if (!it.moving()) {
          it.machine.changeState(IDLE);
        }
      }
    },
    SLIDE {
      @Override
      public void update(GdxMovement it) {
        if (it.canJump()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (!it.grounded()) {
          it.machine.changeState(FALL);
        } else if (!it.canSlide()) {
          it.machine.changeState(RUN);
        }
      }
    },
    BULLET_JUMP {
      @Override
      public void enter(GdxMovement it) {
        it.takeOff();
        it.applyGravity(GRAVITY);
      }

      @Override
      public void update(GdxMovement it) {
        if (it.aiming() && !it.grounded()) {
          it.machine.changeState(AIM_GLIDE);
        } else if (it.verticalSpeed <= 0) {
          it.machine.changeState(FALL);
        } else {
          it.applyGravity(GRAVITY);
        }
      }
    },
    AIM_GLIDE {
      @Override
      public void enter(GdxMovement it) {
        it.applyGravity(GLIDE_GRAVITY);
      }

      @Override
      public void update(GdxMovement it) {
        if (it.canJump()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (it.grounded()) {
          it.machine.changeState(IDLE);
        } else if (!it.aiming()) {
          it.machine.changeState(FALL);
        } else {
          it.applyGravity(GLIDE_GRAVITY);
        }
      }
    },
    WALL_RUN {
      @Override
      public void enter(GdxMovement it) {
        it.applyGravity(WALL_GRAVITY);
      }

      @Override
      public void update(GdxMovement it) {
        if (it.jumpBuffered()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (!it.canWallRun()) {
          it.machine.changeState(FALL);
        } else {
          it.applyGravity(WALL_GRAVITY);
        }
      }
    },
    FALL {
      @Override
      public void enter(GdxMovement it) {
        it.applyGravity(GRAVITY);
      }

      @Override
      public void update(GdxMovement it) {
        if (it.canJump()) {
          it.machine.changeState(BULLET_JUMP);
        } else if (it.grounded()) {
          it.machine.changeState(IDLE);
        } else if (it.canWallRun()) {
          it.machine.changeState(WALL_RUN);
        } else if (it.aiming()) {
          it.machine.changeState(AIM_GLIDE);
        } else {
          it.applyGravity(GRAVITY);
        }
      }
    };

    @Override
    public void enter(GdxMovement it) {}

    @Override
    public void exit(GdxMovement it) {}

    @Override
    public boolean onMessage(GdxMovement it, Telegram telegram) {
      return false;
    }
  }
}
