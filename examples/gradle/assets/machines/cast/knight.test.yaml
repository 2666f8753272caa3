machine: knight.yaml
scenarios:
  - name: it slashes at a foe in reach
    steps:
      - {set: {foe_in_reach: true}, ticks: 1, expect: {in: Slash, actions: [strike(1)]}}
  - name: fire hurts twice as much
    steps:
      - {send: "hit(1.5, 'fire')", ticks: 1, expect: {in: Down}}
