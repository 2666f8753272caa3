# A fighter for the rollback example. Its buffer, its waits and its dice are all rolled back with it.
params: {reach: 1.5, windup: 5 ticks, recovery: 0.2s}
vars: {health: 100}
triggers: [punch, struck]
timers:
  punch_buffer: {start: punch, lasts: 6 ticks}
transitions:
  - {to: Stunned, when: struck, reenter: true}
states:
  Ready:
    tick: walk(3 * dt)
    transitions: {to: Windup, when: punch_buffer}
  Windup:
    enter: consume(punch_buffer)
    transitions: {to: Recover, after: windup}
  Recover:
    enter: strike(reach)
    transitions: {to: Ready, after: recovery}
  Stunned:
    enter: health -= floor(random(1, 4))
    transitions: {to: Ready, after: "random(0.1s, 0.3s)"}
