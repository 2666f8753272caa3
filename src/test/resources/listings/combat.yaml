# The whole order of a tick: pauses, samples, a sequence, deliveries, weights and the way back.
triggers: [{hit: {damage: 1}}]
timers:
  stop: {start: [hit, locked.began], within: 5 ticks, lasts: 2 ticks}
states:
  Calm:
    paused: stop
    states:
      Sit:
      Pace: {states: {Left: , Right: }}
    transitions:
      - {to: Sit, when: state_time > 1s}
      - {on: hit, to: Hurt, weight: hit.damage}
      - {on: hit, do: send(hit(2)), weight: 1}
  Hurt:
    transitions: {to: back, when: stop.left == 0}
