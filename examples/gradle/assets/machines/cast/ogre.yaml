extends: ../parts/fights.yaml
params: {max_health: 4}
states:
  Ready:
    transitions: {to: Smash, when: foe_in_reach}
  Smash: {extends: attack, params: {damage: 2, recovery: 1s}}
  Down:
    tags: [beaten]
    final: true
