{
  params: {a: 1, b: 2,
           c: 3},  # c1
  triggers: [
    jump,  # c2
    # c3
    hit: {damage: 0},
  ],
  states: {
    # c4
    A: {transitions: {to: B}, tags: []},
    B: {states: {C: {}, D: }},  # c5
    E: {enter: go}
  }
}
