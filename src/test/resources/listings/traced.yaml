# What a traced program adds: a signal for each event, and a watch on each value.
states:
  Shut:
    transitions: {to: Open, when: not locked}
  Open:
