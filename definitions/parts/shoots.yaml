# A mixin: a hunter that strikes from afar.
#
# The game also does: shoot(speed).
extends: hunts.yaml

params:
  sight_range: 11
  attack_range: 9
  wind_up_time: 0.7s
  strike_speed: 13              # of the arrow

states:
  Hunting:
    states:
      Strike:
        enter: shoot(strike_speed)              # replaces the lunge; its transition stays
