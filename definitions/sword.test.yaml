machine: sword.yaml
scenarios:
  - name: three presses are a combo that ends in a heavy blow
    steps:
      - {send: slash, ticks: 5, expect: {actions: [pose(80), pose(-30), "strike(1, 'plain', 1.9)"]}}
      - {send: slash, ticks: 9, expect: {in: Backhand.Recovery}}
      - {send: slash, ticks: 14, expect: {actions: [pose(140), pose(-20), "strike(2, 'heavy', 1.9)"]}}
      - {send: slash, ticks: 23, expect: {in: Cleave}}
      - {expect: {in: Sheathed}}

  - name: a hit stops the swing for six ticks, and a press waits them out
    steps:
      - {send: slash, ticks: 5}
      - {send: [landed, slash], ticks: 10, expect: {in: Cut.Recovery}}
      - {expect: {in: Backhand}}
      - {ticks: 20, expect: {in: Sheathed}}

  - name: one press is one cut, and busy hands put the sword away
    steps:
      - {send: slash, ticks: 20, expect: {in: Cut}}
      - {expect: {in: Sheathed}}
      - {send: slash, expect: {in: Cut}}
      - {set: {disarmed: true}, send: slash, ticks: 2, expect: {in: Sheathed}}

rules:
  - {name: the whole combo can be done, can_happen: in(Cleave)}
  - {name: blows are at least 9 ticks apart, after: did(strike), never: did(strike), for: 8 ticks, until: in(Sheathed)}
  - {name: a cleave ends, whenever: in(Cleave), then: in(Sheathed), within: 33 ticks, unless: hit_stop}
  - {name: it can always be put away, can_always_reach: in(Sheathed), by: []}
