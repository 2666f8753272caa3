# Fast, acrobatic movement with a forgiving jump.
# Watch it play:  ./stance run definitions/movement.yaml --script definitions/movement.test.yaml
#
# The game answers: grounded, moving, crouching, aiming, touching_wall, vertical_speed.
# The game does:    impulse(speed), apply_gravity(strength).
machine: movement

params:
  coyote_threshold: 0.1s      # a jump still works this long after running off a ledge
  buffer_window: 0.15s        # a press this long before landing is kept for the landing
  jump_impulse: 14
  gravity: 30
  glide_gravity: 5
  wall_gravity: 10

triggers: [jump]

# A timer is true while it runs, and starts afresh in every tick in which its `start` holds.
timers:
  coyote:      {start: grounded and not in(BulletJump), lasts: coyote_threshold}
  jump_buffer: {start: jump, lasts: buffer_window}

conditions:
  can_jump: jump_buffer and coyote          # pressed lately, and on the ground lately
  can_slide: moving and crouching
  can_wall_run: touching_wall and moving and not grounded

tick_on_enter: true           # gravity skips no tick when one air state gives way to another

# In each state the first transition that holds is taken, so the most urgent comes first.
states:
  Idle:
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Fall, when: not grounded}
      - {to: Run, when: moving}

  Run:
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Fall, when: not grounded}
      - {to: Slide, when: can_slide}
      - {to: Idle, when: not moving}

  Slide:
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Fall, when: not grounded}
      - {to: Run, when: not can_slide}

  BulletJump:
    enter:
      - consume(jump_buffer, coyote)        # one press and one ledge give one jump
      - impulse(jump_impulse)
    tick: apply_gravity(gravity)
    transitions:
      - {to: AimGlide, when: aiming and not grounded}
      - {to: Fall, when: vertical_speed <= 0}

  AimGlide:
    tick: apply_gravity(glide_gravity)
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Idle, when: grounded}
      - {to: Fall, when: not aiming}

  WallRun:
    tick: apply_gravity(wall_gravity)
    transitions:
      - {to: BulletJump, when: jump_buffer} # the wall stands in for the ground
      - {to: Fall, when: not can_wall_run}

  Fall:
    tick: apply_gravity(gravity)
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Idle, when: grounded}
      - {to: WallRun, when: can_wall_run}
      - {to: AimGlide, when: aiming}
