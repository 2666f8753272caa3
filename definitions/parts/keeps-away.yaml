# A mixin: a hunter that backs away from a player who comes close.
extends: hunts.yaml

params:
  comfort_range: 1.5

states:
  Hunting:
    states:
      Chase:
        transitions:
          - {to: Retreat, when: spotted and player_distance < comfort_range}
          - inherited           # the base's transitions go here, so Retreat is tried first

      Retreat:
        tick: [face_player, walk(-chase_speed)]
        transitions:
          - {to: WindUp, after: 0.6s}
