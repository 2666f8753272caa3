extends: ../parts/fights.yaml
states:
  Ready:
    transitions: {to: Slash, when: foe_in_reach}
  Slash: {extends: attack, params: {recovery: 0.25s}}
  Down:
    tags: [beaten]
    final: true
