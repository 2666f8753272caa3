# What a forgiving jump means, tick by tick. movement-transitions.test.yaml covers the rest.
machine: movement.yaml
scenarios:
  - name: coyote time forgives a jump pressed just past the ledge
    steps:
      - {set: {grounded: true, moving: true}, ticks: 10, expect: {in: Run}}
      - {set: {grounded: false}, ticks: 4, expect: {in: Fall}}
      - {send: jump, expect: {in: BulletJump, actions: [impulse(14), apply_gravity(30)]}}

  - name: one tick later is too late
    steps:
      - {set: {grounded: true, moving: true}, ticks: 10}
      - {set: {grounded: false}, ticks: 5}
      - {send: jump, expect: {in: Fall}}

  - name: a jump pressed just before landing waits for the ground
    steps:
      - {set: {grounded: false}, ticks: 10, expect: {in: Fall}}
      - {send: jump, ticks: 8, expect: {in: Fall, that: jump_buffer}}
      - {set: {grounded: true}, expect: {in: BulletJump}}

assume: {steady: all}
rules:
  - {name: no second jump without ground or a wall, after: did(impulse), never: did(impulse), until: grounded or in(WallRun)}
  - {name: one press is one jump, after: did(impulse), never: did(impulse), until: jump}
  - {name: no slide in the air, never: in(Slide) and not grounded}
  - {name: it can always come to rest, can_always_reach: in(Idle)}
