# A mixin: an enemy that sees the player, or is hit, closes in and lunges.
#
# The game answers: player_visible, player_distance.
# The game does:    walk(speed), face_player, crouch(seconds), lunge(speed), effect(name).
params:
  chase_speed: 4
  strike_speed: 10
  sight_range: 8
  attack_range: 2.5
  attention_span: 2s            # how long it hunts a player that it can no longer see
  wind_up_time: 0.45s           # the player's warning
  strike_time: 0.2s
  recover_time: 0.7s

triggers: [hit]

timers:
  interest: {start: spotted or hit, lasts: attention_span}

conditions:
  spotted: player_distance < sight_range and player_visible     # the cheap test goes first

states:
  Calm:
    transitions:
      - {to: Hunting, when: interest, do: effect('alert')}

  Hunting:
    tags: hostile
    transitions:
      - {to: Calm, when: not interest}
    states:
      Chase:
        tick: [face_player, walk(chase_speed)]
        transitions:
          - {to: WindUp, when: spotted and player_distance < attack_range}

      WindUp:
        enter: [face_player, walk(0)]
        frame: crouch(state_time)               # smooth at any frame rate, and in slow motion
        transitions:
          - {to: Strike, after: wind_up_time}

      Strike:
        enter: lunge(strike_speed)
        transitions:
          - {to: Recover, after: strike_time}

      Recover:
        enter: walk(0)
        transitions:
          - {to: Chase, after: recover_time}
