# definitions/movement.yaml, with what its states share in templates. It behaves the same.
machine: templated

params:
  coyote_threshold: 0.1s
  buffer_window: 0.15s
  jump_impulse: 14

triggers: [jump]

timers:
  coyote:      {start: grounded and not in(BulletJump), lasts: coyote_threshold}
  jump_buffer: {start: jump, lasts: buffer_window}

conditions:
  can_jump: jump_buffer and coyote
  can_slide: moving and crouching
  can_wall_run: touching_wall and moving and not grounded

tick_on_enter: true

templates:
  standing:
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Fall, when: not grounded}
  pulled:
    params: {gravity: 30}
    tick: apply_gravity(gravity)
  falling:
    extends: pulled
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Idle, when: grounded}

states:
  Idle:
    extends: standing
    transitions: [inherited, {to: Run, when: moving}]
  Run:
    extends: standing
    transitions: [inherited, {to: Slide, when: can_slide}, {to: Idle, when: not moving}]
  Slide:
    extends: standing
    transitions: [inherited, {to: Run, when: not can_slide}]
  BulletJump:
    extends: pulled
    enter:
      - consume(jump_buffer, coyote)
      - impulse(jump_impulse)
    transitions:
      - {to: AimGlide, when: aiming and not grounded}
      - {to: Fall, when: vertical_speed <= 0}
  AimGlide:
    extends: falling
    params: {gravity: 5}
    transitions: [inherited, {to: Fall, when: not aiming}]
  WallRun:
    extends: pulled
    params: {gravity: 10}
    transitions:
      - {to: BulletJump, when: jump_buffer}
      - {to: Fall, when: not can_wall_run}
  Fall:
    extends: falling
    transitions: [inherited, {to: WallRun, when: can_wall_run}, {to: AimGlide, when: aiming}]
