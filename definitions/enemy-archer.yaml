# A variant says only what differs from its base. A change to enemy.yaml reaches both.
#
# The game also does: shoot(speed).
extends: enemy.yaml
machine: enemy-archer

params:
  max_health: 2
  chase_speed: 2.5
  sight_range: 11
  attack_range: 9
  wind_up_time: 0.7s
  strike_speed: 13              # of the arrow
  comfort_range: 3.5            # a new param

states:
  Hunting:
    states:
      Chase:
        transitions:
          - {to: Retreat, when: spotted and player_distance < comfort_range}
          - inherited           # the base's transitions go here, so Retreat is tried first

      Strike:
        enter: shoot(strike_speed)              # replaces the lunge; its transition stays

      Retreat:                  # a new state
        tick:
          - face_player
          - walk(-chase_speed)
        transitions:
          - {to: WindUp, after: 0.6s}
