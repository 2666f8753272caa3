machine: weapon.yaml
scenarios:
  - name: a shot spends a round and cools down
    params: {spread: 0}
    steps:
      - {send: attack, expect: {in: Attacking, actions: [fire(0)], that: ammo == 5}}
      - {ticks: 4, expect: {in: Cooldown}}
      - {ticks: 8, expect: {in: Cooldown}}
      - {expect: {in: Ready, that: ammo == 5}}

  - name: the same seed always scatters the same way
    seed: 0
    params: {spread: 0.5}
    steps:
      - {send: attack, expect: {actions: [fire(0.3833108082136426)]}}

  - name: a press late in the cooldown fires as soon as it ends
    steps:
      - {send: attack, ticks: 8}
      - {send: attack, ticks: 5, expect: {in: Cooldown}}
      - {expect: {in: Attacking, that: ammo == 4}}

  - name: an empty magazine reloads by itself
    params: {magazine: 1}
    steps:
      - {send: attack, ticks: 14, expect: {in: Reloading, that: ammo == 0}}
      - {send: attack, ticks: 53, expect: {in: Reloading, actions: []}}
      - {expect: {in: Ready, that: ammo == 1}}

  - name: a full magazine is not reloaded, and an interrupted reload gives nothing
    steps:
      - {send: reload, expect: {in: Ready}}
      - {send: attack, ticks: 14}
      - {send: reload, expect: {in: Reloading, actions: ["effect('reload')"]}}
      - {set: {disarmed: true}, expect: {in: Disabled}}
      - {send: attack, ticks: 60, expect: {in: Disabled, actions: []}}
      - {set: {disarmed: false}, expect: {in: Ready, that: ammo == 5}}

rules:
  - {name: the rate of fire holds even if it is disarmed, after: did(fire), never: did(fire), for: 12 ticks}
  - {name: the magazine neither owes nor overflows, always: ammo >= 0 and ammo <= magazine}
  - {name: no shot without a gun, never: did(fire) and in(Disabled)}
  - {name: an empty gun reloads, whenever: ammo == 0, then: ammo > 0, within: 1.2s, unless: disarmed}
  - {name: it can always fire again, can_always_reach: did(fire)}
