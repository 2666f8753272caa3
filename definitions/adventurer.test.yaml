machine: adventurer.yaml
scenarios:
  - name: walk, run, slide and stop
    steps:
      - {set: {grounded: true}, expect: {in: [OnGround, Idle]}}
      - {set: {moving: true}, expect: {in: Walking, actions: ["animate('walk')", move(3)]}}
      - {set: {sprint_held: true}, expect: {in: Running, actions: ["animate('run')", move(6)]}}
      - {send: slide, ticks: 36, expect: {in: Sliding}}
      - {set: {low_ceiling: true}, ticks: 10, expect: {in: Sliding}}
      - {set: {low_ceiling: false}, expect: {in: Idle}}
      - {expect: {in: Walking}}
      - {set: {moving: false}, expect: {in: Idle}}

  - name: a tired runner walks until the second wind
    steps:
      - {set: {grounded: true, moving: true, sprint_held: true}, ticks: 230, expect: {in: Running}}
      - {ticks: 20, expect: {in: Walking, that: stamina < second_wind}}
      - {ticks: 40, expect: {in: Walking}}
      - {ticks: 20, expect: {in: Running}}

  - name: the parent's jump works from any state on the ground, and the game picks the landing
    steps:
      - {set: {grounded: true, moving: true}, expect: {in: Walking}}
      - {send: jump, expect: {in: [InAir, Jumping]}}
      - {set: {grounded: false, vertical_speed: -1}, expect: {in: Falling}}
      - {set: {grounded: true, choose_landing: Sliding}, expect: {in: Sliding}}
      - {send: jump, expect: {in: Jumping}}

  - name: each of the other landings
    steps:
      - {expect: {in: Falling}}
      - {set: {grounded: true, choose_landing: Idle}, expect: {in: Idle}}
      - {set: {grounded: false}}
      - {set: {grounded: true, choose_landing: Walking}, expect: {in: Walking}}
      - {set: {grounded: false}}
      - {set: {grounded: true, choose_landing: Running}, expect: {in: Running}}

  - name: a late jump still counts
    steps:
      - {set: {grounded: true}}
      - {set: {grounded: false}, ticks: 4, expect: {in: Falling}}
      - {send: jump, expect: {in: Jumping}}

  - name: a ladder is climbed, jumped from, caught again and let go
    steps:
      - set: {grounded: true, at_ladder: true, climb_held: true}
        expect: {in: Climbing, that: "tagged('hands_busy')"}
      - {set: {grounded: false}, send: jump, expect: {in: Jumping}}
      - {set: {vertical_speed: 3}, ticks: 10, expect: {in: Jumping}}
      - {set: {vertical_speed: 0}, ticks: 2, expect: {in: Climbing}}
      - {set: {climb_held: false}, expect: {in: Falling}}

  - name: water beats everything, and splashes once
    steps:
      - {set: {grounded: true}}
      - set: {in_water: true}
        send: jump
        expect: {in: Swimming, actions: ["play('sfx/splash.wav')", "animate('swim')", swim(2.5)]}
      - {expect: {actions: [swim(2.5)]}}
      - {set: {in_water: false, grounded: false}, expect: {in: Falling}}

rules:
  - {name: no jump in the air, after: did(impulse), never: did(impulse), until: grounded or in(Climbing), assume: {steady: all}}
  - {name: stamina never passes full, always: stamina <= full_stamina}
  - {name: it can always come to rest, can_always_reach: in(Idle)}
