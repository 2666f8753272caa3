# A guard that calls the others when it sees the player. They come a moment later.
#
# The game also does: shout(delay), which sends `alerted` to the other sentries after that delay.
extends: [enemy.yaml, parts/slows.yaml]
variants: enemy-sentries.csv

params:
  alert_delay: 0.6s

triggers: [alerted]

states:
  Calm:
    transitions:
      - inherited
      - {on: alerted, to: Alerted}

  Alerted:
    enter: [walk(0), face_player, effect('alert'), start(interest)]
    transitions: {to: Hunting, after: 0.3s}

  Hunting:
    enter: {when: spotted, do: shout(alert_delay)}      # hearsay is not passed on, so no call echoes
