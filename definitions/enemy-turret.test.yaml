machine: enemy-turret.yaml
scenarios:
  - name: it does nothing until it sees the player
    steps:
      - {set: {player_distance: 2}, ticks: 300, expect: {in: Calm, actions: []}}

  - name: it stands its ground and shoots
    steps:
      - {set: {player_visible: true, player_distance: 10}, expect: {in: Chase}}
      - {expect: {actions: [face_player, walk(0)]}}
      - {set: {player_distance: 2}, ticks: 15, expect: {in: WindUp}}
      - {expect: {in: Strike, actions: [shoot(13)]}}
      - {ticks: 54, expect: {in: Chase}}
      - {set: {player_visible: false}, ticks: 120, expect: {in: Calm}}

  - name: it takes five hits
    steps:
      - {send: hit, ticks: 22, expect: {in: Calm, that: health == 4}}
      - {send: hit}
      - {send: hit}
      - {send: hit, expect: {in: Stunned}}
      - {send: hit, expect: {in: Dead}}

assume:
  numbers: {hit.damage: 1..2}
rules:
  - {name: the dead stay dead, after: in(Dead), never: not in(Dead)}
  - {name: no attack without a warning, after: entered(WindUp), never: did(shoot), for: wind_up_time - 1 tick}
  - {name: it can always be killed, can_always_reach: in(Dead)}
