# Attacks that share one template, and differ in their numbers.
triggers: [punch, kick]

templates:
  attack:
    params: {startup: 4 ticks, recovery: 8 ticks, damage: 4}
    states:
      Startup:
        transitions: {to: Recovery, after: startup}
      Recovery:
        enter: strike(damage)
        transitions: {to: Neutral, after: recovery}

states:
  Neutral:
    transitions:
      - {to: Jab, when: punch}
      - {to: Kick, when: kick}

  Jab: {extends: attack}

  Kick: {extends: attack, params: {startup: 7 ticks, recovery: 14 ticks, damage: 9}}
