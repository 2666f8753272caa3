machine: enemy-archer.yaml
scenarios:
  - name: it sees further than a guard, and shoots from a distance
    steps:
      - {set: {player_visible: true, player_distance: 10}, ticks: 5, expect: {in: Chase}}
      - {set: {player_distance: 8}, ticks: 42, expect: {in: WindUp}}
      - {expect: {in: Strike, actions: [shoot(13)]}}
      - {ticks: 12, expect: {in: Recover}}
      - {ticks: 42, expect: {in: Chase}}
      - {set: {player_visible: false}, ticks: 120, expect: {in: Patrol}}

  - name: it backs away from a player who comes close
    steps:
      - {set: {player_visible: true, player_distance: 2}, ticks: 2, expect: {in: Retreat}}
      - {expect: {actions: [face_player, walk(-2.5)]}}
      - {ticks: 35, expect: {in: WindUp}}

  - name: it patrols and rests as the guard does
    seed: 0
    steps:
      - {set: {blocked: true}, expect: {actions: [turn_around, walk(1.5)]}}
      - {set: {blocked: false}, ticks: 225, expect: {in: Rest}}
      - {ticks: 61, expect: {in: Patrol}}

  - name: two hits are enough
    steps:
      - {send: hit, expect: {in: Stunned}}
      - {ticks: 21, expect: {in: Calm}}
      - {send: hit, expect: {in: Dead}}

assume:
  numbers: {hit.damage: 1..2}
rules:
  - {name: the dead stay dead, after: in(Dead), never: not in(Dead)}
  - {name: no attack without a warning, after: entered(WindUp), never: did(shoot), for: wind_up_time - 1 tick}
  - {name: it can always be killed, can_always_reach: in(Dead)}
