# The platformer's hero: the character controller, with a dash on a double tap of left or right,
# and bullet time. The game tells the enemies of that, so the hero keeps its own pace.
extends: character-controller.yaml

params:
  dash_speed: 20
  dash_time: 0.2s
  tap_window: 0.25s             # from the first press to the second
  focus_time: 2s

triggers: [focus]

conditions:
  left: move < 0
  right: move > 0

timers:
  tapped_left:  {start: [left.began, left.began], within: tap_window, lasts: 1 tick}
  tapped_right: {start: [right.began, right.began], within: tap_window, lasts: 1 tick}

layers:
  Actions:
    transitions:
      - {to: Dash, when: (tapped_left or tapped_right) and grounded and not tagged('hands_busy')}
    states:
      Dash:
        enter: face(move)
        tick: [set_speed(facing * dash_speed), effect('slide')]
        transitions:
          - {to: Jumping, when: can_jump}
          - {to: Falling, when: not grounded}
          - {to: Idle, after: dash_time, do: set_speed(facing * walk_speed)}
  Time:
    states:
      RealTime:
        transitions: {on: focus, to: BulletTime}
      BulletTime:
        tags: bullet_time
        transitions: {to: RealTime, after: focus_time}
