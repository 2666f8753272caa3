# Try: coyote_time: 0s, or jump_speed: 22.
#
# The game answers  grounded, vertical_speed,
#                   left, right, jump_held
# The game does     run(speed), rise(speed),
#                   fall(gravity), paint(colour)
params:
  run_speed: 8
  jump_speed: 15
  gravity: 70
  held_gravity: 36
  coyote_time: 0.1s
  buffer_time: 150ms
  dash_speed: 24

vars: {facing: 1}

timers:
  coyote:
    start: grounded and not in(Jump)
    lasts: coyote_time
  jump: {start: jump_held.began, lasts: buffer_time}
  dash:
    start: [steering.began, steering.began]
    within: 0.25s
    lasts: 3 ticks

conditions:
  steering: left != right

states:
  Free:
    tick:
      - facing = (1 if right else -1) if steering else facing
      - run(facing * run_speed if steering else 0)
    transitions:
      - {to: Dash, when: dash}
    states:
      Ground:
        enter: paint('white')
        transitions:
          - {to: Jump, when: jump}
          - {to: Fall, when: not grounded}
      Jump:
        enter:
          - consume(jump, coyote)
          - rise(jump_speed)
          - paint('gold')
        tick: fall(held_gravity if jump_held else gravity)
        transitions:
          - {to: Fall, when: vertical_speed <= 0}
      Fall:
        enter: paint('skyblue')
        tick: fall(gravity)
        transitions:
          - {to: Jump, when: jump and coyote}
          - {to: Ground, when: grounded}
  Dash:
    enter:
      - consume(dash)
      - rise(0)
      - paint('tomato')
    tick: run(facing * dash_speed)
    transitions:
      - {to: Free, after: 0.2s}
