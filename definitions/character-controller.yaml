# A side-on platformer character. Play it with examples/platformer/run, and save this file
# while the game runs to feel a change at once.
#
# Two layers run side by side: Actions is what the character does, Surface is what it stands on.
# Surface turns whatever speed Actions asks for along the ground, so no action needs a slope twin.
#
# The game answers                                   The game does
#   move            the stick: -1 left to 1 right      accelerate(towards, rate)
#   jump_held, down_held                               set_speed(speed), set_vertical_speed(speed)
#   facing          -1 or 1                            apply_gravity(strength, top_speed)
#   speed           along the ground; right is +       face(direction)    0 changes nothing
#   vertical_speed  up is +                            crouch, stand, grab_edge
#   grounded, at_edge                                  align_to_ground(degrees)
#   ceiling         no room above a standing head      effect(name), animate_fall(speed, seconds)
#   slope_angle     degrees; rising rightwards is +
machine: character-controller

params:                         # distances are in tiles, speeds in tiles a second
  walk_speed: 8
  ground_acceleration: 60
  air_acceleration: 42
  braking: 70

  jump_speed: 14
  gravity: 60
  held_gravity: 28              # the lighter gravity while jump is held...
  jump_hold_time: 0.4s          # ...for this long at most
  top_fall_speed: 24
  coyote_threshold: 0.1s
  buffer_window: 0.15s
  jump_cooldown_time: 0.2s
  regrab_time: 0.25s

  slide_speed: 14
  slide_time: 0.45s
  slide_lock_time: 0.2s
  slide_cooldown_time: 0.35s
  slide_friction: 14
  crawl_speed: 6                # a slide slows no further, so it gets through any tunnel
  downhill_speed: 17
  downhill_acceleration: 12

  pivot_speed: walk_speed * 0.75    # any slower, and the character just turns round
  pivot_time: 0.1s
  pivot_braking: 45

  least_slope: 5                # degrees

vars:
  rise_gravity: 0               # the gravity of the jump under way

triggers: [jump, slide]

timers:
  coyote:         {start: grounded and not in(Jumping), lasts: coyote_threshold}
  jump_buffer:    {start: jump, lasts: buffer_window}
  # These have no `start`: an action starts them.
  jump_cooldown:  {lasts: jump_cooldown_time}
  slide_cooldown: {lasts: slide_cooldown_time}
  slide_lock:     {lasts: slide_lock_time}      # a fresh slide ignores the player
  regrab_wait:    {lasts: regrab_time}          # lets the character drop clear of an edge

conditions:
  steering: move != 0
  pulling_back: move * facing < 0
  on_slope: grounded and abs(slope_angle) >= least_slope and not in(Jumping)

  can_jump: jump_buffer and coyote and not jump_cooldown and not ceiling
  extended_jump: jump_held and state_time < jump_hold_time

  can_slide: slide and not slide_cooldown
  extended_slide: in(OnSlope) and slope_angle * facing < 0      # facing downhill

  extended_pivot: move * speed < 0                              # still skidding the old way
  can_pivot: extended_pivot and abs(speed) >= pivot_speed

  letting_go: down_held or pulling_back
  can_hold_edge: at_edge and not letting_go and not regrab_wait

# A state also acts in the tick that enters it. Without this, gravity would miss a tick at the top
# of each jump, and the character would run straight for a tick at the edge of each slope.
tick_on_enter: true

layers:
  Actions:
    states:
      Idle:
        instant: true           # a running landing passes through to Walk without braking
        tick: accelerate(0, braking)
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Falling, when: not grounded}
          - {to: Slide, when: can_slide}
          - {to: Walk, when: steering}

      Walk:
        tick:
          - face(move)
          - accelerate(move * walk_speed, ground_acceleration)
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Falling, when: not grounded}
          - {to: Slide, when: can_slide}
          - {to: DirectionalPivot, when: can_pivot}
          - {to: Idle, when: not steering}

      Jumping:
        enter:
          - consume(jump_buffer, coyote)
          - start(jump_cooldown)
          - rise_gravity = held_gravity
          - set_vertical_speed(jump_speed)
          - effect('jump')
        tick:
          - face(move)
          - accelerate(move * walk_speed, air_acceleration)
          - apply_gravity(rise_gravity, top_fall_speed)
        transitions:
          - {to: Falling, when: ceiling, do: set_vertical_speed(0)}
          - {to: Falling, when: vertical_speed <= 0}
          # With no `to`, the state stays. Letting go of the button cuts the jump short for good.
          - {when: not extended_jump, do: rise_gravity = gravity}

      Falling:
        tick:
          - face(move)
          - accelerate(move * walk_speed, air_acceleration)
          - apply_gravity(gravity, top_fall_speed)
        frame: animate_fall(vertical_speed, dt)     # once a drawn frame, for looks only
        exit: set_vertical_speed(0)                 # on every way out...
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Idle, when: grounded, do: effect('land')}      # ...but dust only on this one
          - {to: EdgeHold, when: can_hold_edge}

      Slide:
        tags: hands_busy
        enter:
          - start(slide_lock)
          - crouch
          - set_speed(facing * slide_speed)
        tick: effect('slide')
        exit:
          - stand
          - start(slide_cooldown)
        transitions:
          - {to: Falling, when: not grounded and not ceiling}
          - {when: not grounded, do: "apply_gravity(gravity, top_fall_speed)"}   # a drop inside a tunnel
          - {to: Jumping, when: can_jump and not slide_lock}
          - {to: Idle, when: pulling_back and not slide_lock and not ceiling}
          - {to: Idle, after: slide_time, when: not extended_slide and not ceiling}
          # In a tunnel there is no room to get up, so pulling back turns the slide round.
          - {when: pulling_back and not slide_lock, do: face(move)}
          - when: extended_slide
            do: accelerate(facing * downhill_speed, downhill_acceleration)
          - when: not extended_slide
            do: accelerate(facing * crawl_speed, slide_friction)

      EdgeHold:
        tags: hands_busy
        enter: grab_edge
        exit: start(regrab_wait)
        transitions:
          - {to: Jumping, when: jump_buffer}
          - {to: Falling, when: letting_go or not at_edge}

      DirectionalPivot:
        enter: face(move)
        tick:
          - accelerate(0, pivot_braking)
          - effect('pivot')
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Falling, when: not grounded}
          - {to: Idle, after: pivot_time, when: not extended_pivot}

  # Layers are stepped in file order, so this one sees a jump in the tick that it starts.
  Surface:
    states:
      Normal:
        transitions:
          - {to: OnSlope, when: on_slope}

      OnSlope:
        tick: align_to_ground(slope_angle)
        exit: align_to_ground(0)
        transitions:
          - {to: Normal, when: not on_slope}
