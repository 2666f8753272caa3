# Arithmetic, text, chance, tags, sensors, and arguments that are not constants.
vars: {health: 3, hurt: false}
states:
  Calm:
    tags: [awake]
    tick:
      - health = clamp(health - random(1, 2), 0, -distance)
      - hurt = chance(0.5) or state_time > distance
      - say(mood, 2 * 3)
    frame: say('drawn', dt)
    transitions: {to: Alert, after: distance, when: mood == 'cross' and tagged('awake')}
  Alert: {tags: [awake]}
