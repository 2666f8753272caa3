# What every fighter shares. It has no states, so it is only ever extended.
params: {max_health: 3}
vars: {health: max_health}
triggers:
  - hit: {damage: 1, kind: [blunt, fire]}
transitions:
  - {to: Down, when: health <= 0}
  - {on: hit, do: "health -= hit.damage * (2 if hit.kind == 'fire' else 1)"}
templates:
  attack:
    params: {damage: 1, recovery: 0.5s}
    enter: strike(damage)
    transitions: {to: Ready, after: recovery}
