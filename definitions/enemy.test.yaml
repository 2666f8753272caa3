machine: enemy.yaml
scenarios:
  - name: a patrol turns at a wall
    steps:
      - {expect: {in: Patrol, actions: [walk(1.5)]}}
      - {set: {blocked: true}, expect: {in: Patrol, actions: [turn_around, walk(1.5)]}}

  - name: it rests now and then, at times that the seed decides
    seed: 0
    steps:
      - {ticks: 225, expect: {in: Patrol}}
      - {expect: {in: Rest}}
      - {ticks: 60, expect: {in: Rest}}
      - {expect: {in: Patrol}}

  - name: it spots the player, closes in, warns and lunges
    steps:
      - {set: {player_visible: true, player_distance: 9}, expect: {in: Patrol}}
      - {set: {player_distance: 7}, expect: {in: Chase, actions: ["effect('alert')"], that: "tagged('hostile')"}}
      - {expect: {actions: [face_player, walk(4)]}}
      - {set: {player_distance: 2}, ticks: 27, expect: {in: WindUp}}
      - {expect: {in: Strike, actions: [lunge(10)]}}
      - {ticks: 12, expect: {in: Recover}}
      - {ticks: 42, expect: {in: Chase}}

  - name: after losing the player it goes back to what it was doing
    seed: 0
    steps:
      - {ticks: 226, expect: {in: Rest}}
      - {set: {player_visible: true, player_distance: 7}, expect: {in: Hunting}}
      - {set: {player_visible: false}, ticks: 119, expect: {in: Hunting}}
      - {expect: {in: Rest}}

  - name: a second hit starts the stun again, and then the hunt resumes
    steps:
      - {set: {player_visible: true, player_distance: 7}, expect: {in: Hunting}}
      - {send: hit, ticks: 15, expect: {in: Stunned, that: health == 2}}
      - {send: hit, ticks: 21, expect: {in: Stunned, that: health == 1}}
      - {expect: {in: Hunting}}

  - name: a hit from behind starts a hunt
    steps:
      - {send: hit, ticks: 22, expect: {in: Calm}}
      - {expect: {in: Hunting}}

  - name: the dead stay dead
    steps:
      - {send: hit}
      - {send: hit}
      - {send: hit, expect: {in: Dead, actions: [walk(0), "effect('die')"]}}
      - {send: hit, ticks: 60, expect: {in: Dead, actions: [], that: health == 0}}

assume:
  numbers: {hit.damage: 1..2}
rules:
  - {name: the dead stay dead, after: in(Dead), never: not in(Dead)}
  - {name: no attack without a warning, after: entered(WindUp), never: did(lunge), for: wind_up_time - 1 tick}
  - {name: it can always be killed, can_always_reach: in(Dead)}
