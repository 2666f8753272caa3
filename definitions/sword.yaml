# A sword with a combo of three. Each press during a swing's recovery leads to the next swing.
#
# The game answers: disarmed.
# The game does:    pose(degrees), strike(damage, kind, reach).
# It sends `landed` when a strike touches, and holds the rest of the world still during `hit_stop`.
machine: sword

triggers: [slash, landed]

timers:
  hit_stop: {start: landed, lasts: 6 ticks}
  slash_buffer: {start: slash, lasts: 8 ticks}

templates:
  swing:
    params: {startup: 4 ticks, recovery: 16 ticks, damage: 1, kind: plain, reach: 1.9}
    tags: drawn
    enter: [consume(slash_buffer), pose(raised)]
    states:
      Startup:
        transitions: {to: Recovery, after: startup}
      Recovery:
        enter: [pose(lowered), "strike(damage, kind, reach)"]
        transitions: {to: Sheathed, after: recovery}
  link:
    extends: swing
    states:
      Recovery:
        transitions: [{to: next, after: 5 ticks, when: slash_buffer}, inherited]

paused: hit_stop

transitions:
  - {to: Sheathed, when: disarmed}

states:
  Sheathed:
    transitions: {to: Cut, when: slash_buffer and not disarmed}
  Cut:      {extends: link,  params: {raised: 80, lowered: -30, next: Backhand}}
  Backhand: {extends: link,  params: {raised: -50, lowered: 45, next: Cleave}}
  Cleave:   {extends: swing, params: {raised: 140, lowered: -20, startup: 9 ticks, recovery: 24 ticks, damage: 2, kind: heavy}}
