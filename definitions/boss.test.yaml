machine: boss.yaml
scenarios:
  # The odds are 70, 20 and 10: each seed's first draw lies just to one side of 0.7 or 0.9.
  - name: a draw of 0.696 picks Breathe, and a second later it picks again
    seed: 132
    steps:
      - {ticks: 59, expect: {in: Breathe, that: in(Breathe).time == 59 ticks}}
      - {expect: {not_in: Choose, that: in(Breathe).time == 0}}

  - name: a draw of 0.706 picks Stretch, and a second later it picks again
    seed: 123
    steps:
      - {ticks: 59, expect: {in: Stretch, that: in(Stretch).time == 59 ticks}}
      - {expect: {not_in: Choose, that: in(Stretch).time == 0}}

  - name: a draw of 0.897 picks Stretch, and a second later it picks again
    seed: 67
    steps:
      - {ticks: 59, expect: {in: Stretch, that: in(Stretch).time == 59 ticks}}
      - {expect: {not_in: Choose, that: in(Stretch).time == 0}}

  - name: a draw of 0.908 picks Yawn, and a second later it picks again
    seed: 134
    steps:
      - {ticks: 59, expect: {in: Yawn, that: in(Yawn).time == 59 ticks}}
      - {expect: {not_in: Choose, that: in(Yawn).time == 0}}

  - name: it calms down two seconds after it loses sight of the player
    params: {breather: 10s}
    steps:
      - {set: {player_visible: true}, ticks: 200, expect: {in: Chase}}
      - {set: {player_visible: false}, ticks: 119, expect: {in: Chase}}
      - {expect: {in: Idle}}

  - name: stunned, frozen and stunned again, it goes back to the chase
    steps:
      - {set: {player_visible: true}, expect: {in: Chase}}
      - {send: "hit(1, 'heavy')", expect: {in: Stunned}}
      - {send: "hit(1, 'ice')", expect: {in: Frozen}}
      - {send: "hit(1, 'heavy')", ticks: 30, expect: {in: Stunned}}
      - {expect: {in: Chase}}

  - name: it thaws back into the chase
    steps:
      - {set: {player_visible: true}}
      - {send: "hit(1, 'ice')", ticks: 90, expect: {in: Frozen}}
      - {expect: {in: Chase}}

  - name: each third of its health is a faster phase, and death is the end
    steps:
      - {send: hit(3), expect: {in: [Proud, Chase]}}
      - {send: hit, expect: {in: Angry, that: haste == 1.25}}
      - {send: [hit(2), hit(2)], expect: {in: Desperate, that: haste == 1.6}}
      - {send: "hit(4, 'heavy')", expect: {in: Dead}}
      - {send: "hit(1, 'ice')", expect: {in: Dead, actions: [], that: health == 0}}

  - name: it never repeats an attack, and does not rush in the first phase
    steps:
      - {set: {player_visible: true, player_distance: 5}, ticks: 31, expect: {in: Spit.WindUp}}
      - {ticks: 48, expect: {actions: [shoot(10)]}}
      - {ticks: 600, expect: {in: Chase, that: last == 'spit' and not Spit.cooldown}}
      - {set: {player_distance: 2}, expect: {in: Swipe}}

  - name: an attack waits for its cooldown
    steps:
      - {set: {player_visible: true, player_distance: 5}, ticks: 91, expect: {in: Chase}}
      - {set: {player_distance: 2}, ticks: 66, expect: {in: Swipe.Strike}}
      - {ticks: 113, expect: {in: Chase, that: Spit.cooldown.left == 1 tick}}
      - {expect: {in: Spit}}

  - name: once it is angry it rushes, and winds up sooner
    steps:
      - {set: {player_visible: true, player_distance: 5}, vars: {health: 8, last: spit}, ticks: 31, expect: {in: Rush}}
      - {ticks: 47, expect: {actions: []}}
      - {expect: {actions: [lunge(12)]}}
      - {ticks: 30, expect: {in: Chase, that: Rush.cooldown}}

assume:
  numbers: {hit.damage: 1..2}
rules:
  - {name: a dead boss is silent, after: in(Dead), never: did(effect)}
  - {name: the dead stay dead, after: in(Dead), never: not in(Dead)}
  - {name: it dies when its health is gone, always: in(Dead) == (health <= 0)}
  - {name: a proud boss does not rush, never: in(Rush) and in(Proud)}
  - {name: no two swipes running, after: exited(Swipe), never: entered(Swipe), until: in(Spit) or in(Rush)}
  - {name: a spit has its cooldown, after: exited(Spit), never: entered(Spit), for: 179 ticks}
  - {name: it takes a breather, after: entered(Chase), never: did(lunge) or did(shoot), for: breather}
  - {name: ice thaws, whenever: in(Frozen), then: not in(Frozen), within: 6s, unless: hit}
  - {name: a desperate boss can rush, can_happen: in(Rush) and in(Desperate)}
  - {name: it can always be killed, can_always_reach: in(Dead)}
