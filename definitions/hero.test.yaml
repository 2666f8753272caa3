machine: hero.yaml
scenarios:
  - name: a double tap dashes for a fifth of a second, and ends at a walk
    steps:
      - {set: {grounded: true, facing: -1, move: -1}, ticks: 3, expect: {in: Walk}}
      - {set: {move: 0}, ticks: 12}
      - {set: {move: -1}, expect: {in: Dash, actions: [face(-1), set_speed(-20), effect('slide')]}}
      - {ticks: 11, expect: {in: Dash}}
      - {expect: {in: Walk, actions: [set_speed(-8), face(-1), "accelerate(-8, 60)"]}}

  - name: a second tap that is one tick late only walks
    steps:
      - {set: {grounded: true, facing: 1, move: 1}, ticks: 3}
      - {set: {move: 0}, ticks: 13}
      - {set: {move: 1}, expect: {in: Walk}}

  - name: a jump cancels a dash
    steps:
      - {set: {grounded: true, facing: 1, move: 1}}
      - {set: {move: 0}}
      - {set: {move: 1}, expect: {in: Dash}}
      - {send: jump, expect: {in: Jumping}}

  - name: a dash ends at a ledge, and none begins in the air
    steps:
      - {set: {grounded: true, facing: 1, move: 1}}
      - {set: {move: 0}}
      - {set: {move: 1}, expect: {in: Dash}}
      - {set: {grounded: false, move: 0}, expect: {in: Falling}}
      - {set: {move: 1}}
      - {set: {move: 0}}
      - {set: {move: 1}, expect: {in: Falling, that: tapped_right}}

  - name: none begins in a slide
    steps:
      - {set: {grounded: true, facing: 1, move: 1}, send: slide, expect: {in: Slide}}
      - {set: {move: 0}}
      - {set: {move: 1}, expect: {in: Slide, that: tapped_right}}

  - name: a slide goes on over a drop inside a tunnel
    steps:
      - {set: {grounded: true, facing: 1}, send: slide}
      - {set: {ceiling: true, grounded: false}, expect: {in: Slide}}

  # The controller's moves are tested closely in character-controller.test.yaml. These see that the
  # dash, which is tried before them all, gets in the way of none.
  - name: it still jumps, falls and hangs from an edge
    steps:
      - {set: {grounded: true, facing: 1}, send: jump, expect: {in: Jumping}}
      - {set: {vertical_speed: 5}, ticks: 12, expect: {in: Jumping, that: rise_gravity == gravity}}
      - {set: {vertical_speed: 0}, expect: {in: Falling}}
      - {send: jump, expect: {in: Jumping}}
      - {set: {grounded: false, ceiling: true}, expect: {in: Falling}}
      - {set: {ceiling: false, at_edge: true}, expect: {in: EdgeHold}}
      - {send: jump, expect: {in: Jumping}}
      - {ticks: 15, expect: {in: EdgeHold}}
      - {set: {at_edge: false}, expect: {in: Falling}}
      - {set: {grounded: true}, expect: {in: Idle}}
      - {set: {grounded: false}, expect: {in: Falling}}

  - name: it still walks and pivots
    steps:
      - {set: {grounded: true, facing: 1, move: -1, speed: 8}, ticks: 2, expect: {in: DirectionalPivot}}
      - {set: {speed: 0}, ticks: 6, expect: {in: Walk}}
      - {send: jump, expect: {in: Jumping}}
      - {set: {speed: 8}, ticks: 12, expect: {in: DirectionalPivot}}
      - {send: jump, expect: {in: Jumping}}
      - {ticks: 3, expect: {in: DirectionalPivot}}
      - {set: {grounded: false, speed: 0}, expect: {in: Falling}}
      - {set: {grounded: true}, expect: {in: Walk}}
      - {set: {grounded: false}, expect: {in: Falling}}
      - {set: {grounded: true}, expect: {in: Walk}}
      - {send: slide, expect: {in: Slide}}

  - name: it still slides
    steps:
      - {set: {grounded: true, facing: 1, slope_angle: -20}, send: slide, ticks: 40, expect: {in: [Slide, OnSlope]}}
      - {set: {slope_angle: 0}, ticks: 21, expect: {in: [Idle, Normal]}}
      - {ticks: 2}
      - {send: slide, ticks: 12, expect: {in: Slide}}
      - {send: jump, ticks: 21, expect: {in: Idle}}
      - {send: slide, expect: {in: Slide}}
      - {set: {grounded: false}, expect: {in: Falling}}
      - {set: {grounded: true}, ticks: 20, expect: {in: Idle}}
      - {set: {ceiling: true, move: -1}, send: slide, ticks: 13, expect: {in: Slide}}
      - {set: {ceiling: false}, expect: {in: Walk}}

  - name: bullet time lasts two seconds, and another press does not stretch it
    steps:
      - {send: focus, ticks: 60, expect: {in: BulletTime}}
      - {send: focus, ticks: 60, expect: {in: BulletTime}}
      - {expect: {in: RealTime}}

assume:
  steady: [grounded, ceiling, at_edge]    # the game moves the body between ticks
  numbers: {move: [-1, 0, 1], facing: [-1, 1]}
rules:
  - {name: it never stands up under a ceiling, never: did(stand) and ceiling}
  - {name: no second jump without ground or an edge, after: entered(Jumping), never: entered(Jumping), until: grounded or in(EdgeHold)}
  - {name: one press is one jump, after: entered(Jumping), never: entered(Jumping), until: jump}
  - {name: a dash can be done, can_happen: in(Dash)}
  - {name: no dash from the air, never: entered(Dash) and not grounded}
  - {name: no dash out of a slide, never: entered(Dash) and exited(Slide)}
  - {name: a dash ends, whenever: in(Dash), then: not in(Dash), within: dash_time}
  - {name: slides have their cooldown, after: exited(Slide), never: entered(Slide), for: 20 ticks}
  - {name: bullet time ends, whenever: in(BulletTime), then: in(RealTime), within: focus_time}
  - {name: it can always come to rest, can_always_reach: in(Idle)}
