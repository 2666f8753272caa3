triggers: [hit]
timers:
  stop: {start: hit, lasts: 2 ticks}
  fuse: {lasts: distance}
time_scale: distance
states:
  Live:
    paused: stop or locked
    frame: say('at', state_time)
    transitions:
      - {after: 3 ticks, do: start(fuse)}
      - {to: Dead, when: hit or fuse.ended}
  Dead: {final: true}
transitions: {to: Live, when: locked.began}
