# A small nested machine with a timer and an any-state rule. Most of its ticks do next to nothing.
machine: sentry
triggers: [hit]
timers:
  reloading: {lasts: 30 ticks}
transitions:
  - {to: Stunned, when: hit}
states:
  Calm:
    transitions: {to: Alert, when: sees_hero}
    states:
      Stand:
        transitions: {to: Walk, after: 20 ticks}
      Walk:
        tick: walk
        transitions: {to: Stand, after: 40 ticks}
  Alert:
    transitions: {to: Calm, when: not sees_hero}
    states:
      Chase:
        tick: run
        transitions: {to: Shoot, when: in_range and not reloading}
      Shoot:
        enter: [fire, start(reloading)]
        transitions: {to: Chase, after: 12 ticks}
  Stunned:
    transitions: {to: Calm, after: 24 ticks}
