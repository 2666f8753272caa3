# Triggers, timers, a wait, and the entries and exits of a flat machine.
triggers: [knock]
timers:
  heard: {start: knock, lasts: 6 ticks}
states:
  Shut:
    transitions: {to: Open, when: heard and not locked, do: consume(heard)}
  Open:
    enter: send(knock)
    transitions: {to: Shut, after: 2s}
