# A third-person explorer, to show nesting. A rule written on a parent holds for every state
# inside it, and is tried before theirs: "jump from the ground" is written once, not four times.
#
# The game answers: grounded, moving, sprint_held, climb_held, at_ladder, in_water, low_ceiling,
#                   vertical_speed, and choose_landing, which picks a state.
# The game does:    animate(clip), play(sound), move(speed), climb(speed), swim(speed),
#                   impulse(speed), apply_gravity(dt).
machine: adventurer

params:
  walk_speed: 3
  run_speed: walk_speed * 2     # a param can be worked out from others
  slide_speed: 8
  slide_time: 0.6s
  climb_speed: 2
  swim_speed: 2.5
  jump_speed: 7
  coyote_threshold: 0.1s
  buffer_window: 0.15s
  full_stamina: 4               # seconds of running
  second_wind: 1                # the stamina needed to break into a run
  splash: sfx/splash.wav

vars:                           # unlike a param, a var changes, and each character has its own
  stamina: full_stamina

triggers: [jump, slide]

timers:
  coyote:      {start: grounded and not in(Jumping), lasts: coyote_threshold}
  jump_buffer: {start: jump, lasts: buffer_window}

conditions:
  can_jump: jump_buffer and coyote and not low_ceiling
  sprinting: moving and sprint_held
  holding_ladder: at_ladder and climb_held

tick_on_enter: true

# Transitions at the top of the file apply in every state, and beat all others.
transitions:
  - {to: Swimming, when: in_water}

states:
  OnGround:
    tick: stamina = min(stamina + dt, full_stamina)
    transitions:
      - {to: Jumping, when: can_jump}
      - {to: Climbing, when: holding_ladder}
      - {to: Falling, when: not grounded}
    states:
      Idle:
        enter: animate('idle')
        transitions:
          - {to: Walking, when: moving}

      Walking:
        enter: animate('walk')
        tick: move(walk_speed)
        transitions:
          - {to: Idle, when: not moving}
          # Running starts at one level of stamina and stops at another, so it cannot stutter.
          - {to: Running, when: sprinting and stamina >= second_wind}

      Running:
        enter: animate('run')
        tick:
          - move(run_speed)
          - stamina -= 2 * dt   # twice what OnGround gives back
        transitions:
          - {to: Sliding, when: slide}
          - {to: Walking, when: not sprinting or stamina <= 0}

      Sliding:
        enter: animate('slide')
        tick: move(slide_speed)
        transitions:
          - {to: Idle, after: slide_time, when: not low_ceiling}

  InAir:
    tick: apply_gravity(dt)
    states:
      Jumping:
        enter:
          - consume(jump_buffer, coyote)
          - animate('jump')
          - impulse(jump_speed)
        transitions:
          - {to: Falling, when: vertical_speed <= 0}

      Falling:
        enter: animate('fall')
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Climbing, when: holding_ladder}
          # A switcher hands a choice to the game, which knows the ground: scree means a slide.
          - {to: [Idle, Walking, Running, Sliding], when: grounded, via: choose_landing}

  Traversing:
    tags: hands_busy            # holds for both states inside; the game puts the weapon away
    states:
      Climbing:
        enter: animate('climb')
        tick: climb(climb_speed)
        transitions:
          - {to: Jumping, when: jump}
          - {to: Falling, when: not holding_ladder}

      Swimming:
        enter:
          - play(splash)
          - animate('swim')
        tick: swim(swim_speed)
        transitions:
          - {to: Falling, when: not in_water}
