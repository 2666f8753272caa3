machine: enemy-sentry.yaml
scenarios:
  - name: it calls the others when it spots the player
    steps:
      - set: {player_visible: true, player_distance: 7}
        expect: {in: Chase, actions: [effect('alert'), shout(0.6s)]}

  - name: a call brings it after the delay, and it does not pass the call on
    steps:
      - {send: {trigger: alerted, after: alert_delay}, ticks: 35, expect: {in: Patrol}}
      - {expect: {in: Alerted, actions: [walk(0), face_player, effect('alert')]}}
      - {ticks: 18, expect: {in: Chase, actions: []}}
      - {ticks: 101, expect: {in: Hunting}}
      - {expect: {in: Patrol}}

  - name: a call does not distract it from a hunt
    steps:
      - {set: {player_visible: true, player_distance: 7}}
      - {send: alerted, expect: {in: Chase, actions: [face_player, walk(4)]}}

  - name: it still patrols, fights and dies as the guard does
    seed: 0
    steps:
      - {set: {blocked: true}, expect: {actions: [turn_around, walk(1.5)]}}
      - {set: {blocked: false}, ticks: 225, expect: {in: Rest}}
      - {ticks: 61, expect: {in: Patrol}}
      - {set: {player_visible: true, player_distance: 2}, ticks: 29, expect: {in: Strike}}
      - {ticks: 54, expect: {in: Chase}}
      - {send: hit, expect: {in: Stunned}}
      - {ticks: 21, expect: {in: Hunting}}
      - {send: hit(2), expect: {in: Dead}}

  - name: bullet time slows a call on its way, and the start that it gives
    steps:
      - {set: {bullet_time: true}, send: {trigger: alerted, after: 10 ticks}, ticks: 36, expect: {in: Calm}}
      - {ticks: 72, expect: {in: Alerted}}
      - {ticks: 4, expect: {in: Hunting}}

assume:
  numbers: {hit.damage: 1..2}
rules:
  - {name: the dead stay dead, after: in(Dead), never: not in(Dead)}
  - {name: no attack without a warning, after: entered(WindUp), never: did(lunge), for: wind_up_time - 1 tick}
  - {name: it can always be killed, can_always_reach: in(Dead)}
