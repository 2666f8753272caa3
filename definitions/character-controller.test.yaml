# No physics runs here: each step sets what the game would have answered.
machine: character-controller.yaml
scenarios:
  - name: walking starts and stops without a dead tick
    steps:
      - {set: {grounded: true, facing: 1}, expect: {in: [Idle, Normal], actions: ["accelerate(0, 70)"]}}
      - {set: {move: 1}, expect: {in: Walk, actions: [face(1), "accelerate(8, 60)"]}}
      - {set: {move: 0}, expect: {in: Idle, actions: ["accelerate(0, 70)"]}}

  - name: holding jump keeps gravity light, up to a limit
    steps:
      - {set: {grounded: true, jump_held: true}, send: jump, expect: {in: Jumping}}
      - {set: {grounded: false, vertical_speed: 5}, ticks: 23, expect: {that: rise_gravity == held_gravity}}
      - {expect: {in: Jumping, that: rise_gravity == gravity}}

  - name: letting go cuts a jump short, and pressing again does not mend it
    steps:
      - {set: {grounded: true, jump_held: true}, send: jump}
      - {set: {grounded: false, vertical_speed: 5, jump_held: false}}
      - {set: {jump_held: true}, expect: {in: Jumping, that: rise_gravity == gravity}}

  - name: gravity misses no tick at the top of a jump
    steps:
      - {set: {grounded: true}, send: jump}
      - set: {grounded: false, vertical_speed: 0}
        expect: {in: Falling, actions: [face(0), "accelerate(0, 42)", "apply_gravity(60, 24)"]}

  - name: a ceiling ends a jump, and the cooldown holds the next one back
    steps:
      - {set: {grounded: true}, send: jump}
      - {set: {grounded: false, vertical_speed: 10, ceiling: true}, expect: {in: Falling}}
      - {set: {grounded: true, ceiling: false}, ticks: 4, expect: {in: Idle}}
      - {send: jump, ticks: 6, expect: {in: Idle, that: jump_cooldown}}
      - {expect: {in: Jumping}}

  - name: coyote time allows a jump on the fifth airborne tick
    steps:
      - {set: {grounded: true, move: 1}}
      - {set: {grounded: false}, ticks: 4, expect: {in: Falling}}
      - {send: jump, expect: {in: Jumping}}

  - name: but not on the sixth
    steps:
      - {set: {grounded: true}}
      - {set: {grounded: false}, ticks: 5}
      - {send: jump, expect: {in: Falling}}

  - name: a running landing raises dust and keeps its speed
    steps:
      - {set: {move: 1}, ticks: 3, expect: {in: Falling}}
      - set: {grounded: true}
        expect:
          in: Walk
          actions: ["effect('land')", set_vertical_speed(0), face(1), "accelerate(8, 60)"]

  - name: a buffered jump leaves the ground with no landing effect
    steps:
      - {send: jump, ticks: 8, expect: {in: Falling}}
      - set: {grounded: true}
        expect:
          in: Jumping
          actions:
            - set_vertical_speed(0)
            - set_vertical_speed(14)
            - effect('jump')
            - face(0)
            - accelerate(0, 42)
            - apply_gravity(28, 24)

  - name: an edge is caught, and jumped from
    steps:
      - {set: {facing: 1}, expect: {in: Falling}}
      - {set: {at_edge: true}, expect: {in: EdgeHold, actions: [set_vertical_speed(0), grab_edge]}}
      - {ticks: 60, expect: {in: EdgeHold, actions: []}}
      - {send: jump, expect: {in: Jumping}}

  - name: an edge that was let go of is not caught again at once
    steps:
      - {set: {facing: 1, at_edge: true}, ticks: 2, expect: {in: EdgeHold}}
      - {set: {down_held: true}, expect: {in: Falling}}
      - {set: {down_held: false}, ticks: 14, expect: {in: Falling}}
      - {expect: {in: EdgeHold}}

  - name: a slide runs its time, then cools down
    steps:
      - {set: {grounded: true, facing: 1}}
      - {send: slide, expect: {in: Slide, actions: [crouch, set_speed(14), "effect('slide')"]}}
      - {ticks: 26, expect: {in: Slide}}
      - {expect: {in: Idle, actions: [stand, "accelerate(0, 70)"]}}
      - {send: slide, ticks: 20, expect: {in: Idle}}
      - {send: slide, expect: {in: Slide}}
      - {set: {grounded: false}, expect: {in: Falling}}

  - name: a fresh slide ignores the player, and afterwards can be cancelled
    steps:
      - {set: {grounded: true, facing: 1, move: 1}, expect: {in: Walk}}
      - {send: slide}
      - {set: {move: -1}, send: jump, ticks: 11, expect: {in: Slide}}
      - {expect: {in: Walk}}

  - name: a slide can end in a jump
    steps:
      - {set: {grounded: true, facing: 1}, send: slide, ticks: 12}
      - {send: jump, expect: {in: Jumping}}

  - name: a slide goes on for as long as it faces downhill
    steps:
      - {set: {grounded: true, facing: 1, slope_angle: -20}, send: slide, ticks: 120}
      - expect:
          in: [Slide, OnSlope]
          actions: ["accelerate(17, 12)", "effect('slide')", align_to_ground(-20)]
      - {set: {slope_angle: 20}, expect: {in: [Idle, OnSlope]}}

  - name: in a tunnel a slide cannot end, but can turn round
    steps:
      - {set: {grounded: true, facing: 1}, send: slide}
      - {set: {ceiling: true}, ticks: 60}
      - {send: jump, ticks: 10, expect: {in: Slide}}
      - {set: {move: -1}, expect: {in: Slide, actions: [face(-1), "accelerate(6, 14)", "effect('slide')"]}}
      - {set: {move: 0, ceiling: false}, expect: {in: Idle}}

  - name: nor does it end at a drop inside the tunnel
    steps:
      - {set: {grounded: true, facing: 1}, send: slide}
      - set: {ceiling: true, grounded: false}
        expect: {in: Slide, actions: ["apply_gravity(60, 24)", "accelerate(6, 14)", "effect('slide')"]}
      - {set: {ceiling: false}, expect: {in: Falling}}

  - name: turning at speed is a pivot, which lasts until the skid is over
    steps:
      - {set: {grounded: true, move: 1, speed: 8}}
      - set: {move: -1}
        expect: {in: DirectionalPivot, actions: [face(-1), "accelerate(0, 45)", "effect('pivot')"]}
      - {set: {speed: 1}, ticks: 20, expect: {in: DirectionalPivot}}
      - {set: {speed: 0}, expect: {in: Walk}}

  - name: turning slowly is not
    steps:
      - {set: {grounded: true, move: 1, speed: 5}}
      - {set: {move: -1}, expect: {in: Walk}}

  - name: a pivot can end in a jump
    steps:
      - {set: {grounded: true, move: -1, speed: 8}, ticks: 2, expect: {in: DirectionalPivot}}
      - {send: jump, expect: {in: Jumping}}

  - name: a pivot can skid off a ledge
    steps:
      - {set: {grounded: true, move: -1, speed: 8}, ticks: 2, expect: {in: DirectionalPivot}}
      - {set: {grounded: false}, expect: {in: Falling}}

  - name: the same Walk serves on a slope, and a jump leaves the slope at once
    steps:
      - {set: {grounded: true, move: 1}}
      - set: {slope_angle: 25}
        expect: {in: [Walk, OnSlope], actions: [face(1), "accelerate(8, 60)", align_to_ground(25)]}
      - {send: jump, expect: {in: [Jumping, Normal]}}

assume:
  steady: [grounded, ceiling, at_edge]    # the game moves the body between ticks
rules:
  - {name: it never stands up under a ceiling, never: did(stand) and ceiling}
  - {name: no second jump without ground or an edge, after: entered(Jumping), never: entered(Jumping), until: grounded or in(EdgeHold)}
  - {name: one press is one jump, after: entered(Jumping), never: entered(Jumping), until: jump}
  - {name: slides have their cooldown, after: exited(Slide), never: entered(Slide), for: 20 ticks}
  - {name: a dropped edge is not caught again at once, after: exited(EdgeHold), never: did(grab_edge), for: 14 ticks}
  - {name: it can always come to rest, can_always_reach: in(Idle)}
