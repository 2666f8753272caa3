# definitions/movement.yaml, with its states grouped three levels deep. It behaves the same.
machine: nested

params:
  coyote_threshold: 0.1s
  buffer_window: 0.15s
  jump_impulse: 14
  gravity: 30
  glide_gravity: 5
  wall_gravity: 10

triggers: [jump]

timers:
  coyote:      {start: grounded and not in(BulletJump), lasts: coyote_threshold}
  jump_buffer: {start: jump, lasts: buffer_window}

conditions:
  can_jump: jump_buffer and coyote
  can_slide: moving and crouching
  can_wall_run: touching_wall and moving and not grounded

tick_on_enter: true

states:
  Ground:
    transitions:
      - {to: BulletJump, when: can_jump}
      - {to: Fall, when: not grounded}
    states:
      Idle:
        transitions: {to: Run, when: moving}
      Moving:
        states:
          Run:
            transitions:
              - {to: Slide, when: can_slide}
              - {to: Idle, when: not moving}
          Slide:
            transitions: {to: Run, when: not can_slide}

  Air:
    states:
      BulletJump:
        enter:
          - consume(jump_buffer, coyote)
          - impulse(jump_impulse)
        tick: apply_gravity(gravity)
        transitions:
          - {to: AimGlide, when: aiming and not grounded}
          - {to: Fall, when: vertical_speed <= 0}
      WallRun:
        tick: apply_gravity(wall_gravity)
        transitions:
          - {to: BulletJump, when: jump_buffer}
          - {to: Fall, when: not can_wall_run}
      Free:
        transitions:
          - {to: BulletJump, when: can_jump}
          - {to: Idle, when: grounded}
        states:
          AimGlide:
            tick: apply_gravity(glide_gravity)
            transitions: {to: Fall, when: not aiming}
          Fall:
            tick: apply_gravity(gravity)
            transitions:
              - {to: WallRun, when: can_wall_run}
              - {to: AimGlide, when: aiming}
