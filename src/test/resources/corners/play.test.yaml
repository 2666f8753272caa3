machine:
  triggers: [pick, shield, ring, {hit: {damage: 0}}]
  transitions:
    - {on: pick, weight: 1, do: note('before')}
    - {on: pick, weight: 1 / distance, do: note('nearest')}
    - {on: pick, weight: 1, do: note('after')}
    - {on: shield, do: [show(hit.damage), "consume(ring, hit)"]}
    - {when: ring, do: note('ring')}
    - {when: hit, do: note('hit')}
  states: {Only: }
scenarios:
  - name: an infinite weight wins, wherever it stands
    steps:
      - {send: [pick, pick], expect: {actions: ["note('nearest')", "note('nearest')"]}}
  - name: a later send revives a consumed trigger only if that one is delivered
    steps:
      - {send: [shield, ring, hit], expect: {actions: [show(0), "note('hit')"]}}
  - name: another trigger's delivery sees the last fields to arrive or to be delivered
    steps:
      - {send: [shield, hit(1), shield, hit(2)], expect: {actions: [show(2), show(1), "note('hit')"]}}
