# With movement.test.yaml, these take every transition of the machine.
machine: movement.yaml
scenarios:
  - name: run, slide, get up and stop
    steps:
      - {set: {grounded: true, crouching: true}, expect: {in: Idle}}
      - {set: {moving: true}, expect: {in: Run}}
      - {expect: {in: Slide}}
      - {set: {crouching: false}, expect: {in: Run}}
      - {set: {moving: false}, expect: {in: Idle}}

  - name: a standing jump rises, falls and lands, with gravity in every airborne tick
    steps:
      - {set: {grounded: true}, send: jump, expect: {in: BulletJump}}
      - {set: {grounded: false, vertical_speed: 5}, expect: {in: BulletJump, actions: [apply_gravity(30)]}}
      - {set: {vertical_speed: 0}, expect: {in: Fall, actions: [apply_gravity(30)]}}
      - {set: {grounded: true}, expect: {in: Idle, actions: []}}

  - name: one ledge gives one jump
    steps:
      - {set: {grounded: true, moving: true}, expect: {in: Run}}
      - {send: jump, expect: {in: BulletJump}}
      - {set: {grounded: false}, expect: {in: Fall}}
      - {send: jump, expect: {in: Fall}}

  - name: a press nine ticks before landing has lapsed
    steps:
      - {send: jump, ticks: 9, expect: {in: Fall}}
      - {set: {grounded: true}, expect: {in: Idle}}

  - name: a slide can end in a jump, and a jump in a glide
    steps:
      - {set: {grounded: true, moving: true, crouching: true}, ticks: 2, expect: {in: Slide}}
      - {send: jump, expect: {in: BulletJump}}
      - {set: {grounded: false, aiming: true}, expect: {in: AimGlide, actions: [apply_gravity(5)]}}
      - {set: {aiming: false}, expect: {in: Fall}}
      - {set: {aiming: true}, expect: {in: AimGlide}}
      - {set: {grounded: true}, expect: {in: Idle}}

  - name: sliding off a ledge while aiming keeps the coyote time
    steps:
      - {set: {grounded: true, moving: true, crouching: true, aiming: true}, ticks: 2}
      - {set: {grounded: false}, expect: {in: Fall}}
      - {expect: {in: AimGlide}}
      - {send: jump, expect: {in: BulletJump}}

  - name: a wall can be run along, left and jumped from
    steps:
      - {set: {moving: true, touching_wall: true}, expect: {in: Fall}}
      - {expect: {in: WallRun, actions: [apply_gravity(10)]}}
      - {set: {touching_wall: false}, expect: {in: Fall}}
      - {set: {touching_wall: true}, expect: {in: WallRun}}
      - {send: jump, expect: {in: BulletJump}}
