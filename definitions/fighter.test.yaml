machine: fighter.yaml
scenarios:
  - name: hits of 10 and 30 in one tick both count
    steps:
      - send: ["hit(10, 1)", "hit(30, 4)"]
        expect: {in: Stunned, that: health == 60, actions: [push(1), push(4)]}

  - name: a stun lasts the hit-stop, its own time and a tick for each point of damage
    steps:
      - {send: "hit(10, 2)", ticks: 32, expect: {in: Stunned}}
      - {expect: {in: Neutral}}

  - name: a hit counts during a hit-stop, but not after a knock-out
    steps:
      - {send: hit(60), ticks: 3}
      - {send: hit(40), expect: {in: KnockedOut}}
      - {send: hit(10), expect: {in: KnockedOut, actions: [], that: health == 0}}

  - name: a quarter-circle and punch during the hit-stop cancel into the fireball
    steps:
      - {send: punch, ticks: 5, expect: {in: Jab.Active}}
      - {send: landed, expect: {in: Jab.Recovery}}
      - {set: {down: true}}
      - {set: {forward: true}}
      - {set: {down: false}, send: punch, ticks: 6, expect: {in: Jab.Recovery, actions: []}}
      - {ticks: 12, expect: {in: Fireball.Startup}}
      - {expect: {actions: ["strike(14, 4, 4)"]}}
      - {ticks: 27, expect: {in: Fireball.Recovery}}
      - {expect: {in: Neutral}}

  - name: a slow quarter-circle is only a forward punch
    steps:
      - {set: {down: true}}
      - {set: {forward: true}, ticks: 10}
      - {set: {down: false}, send: punch, expect: {in: Overhead}}

  - name: three punches that land are a combo
    steps:
      - {send: punch, ticks: 5}
      - {send: [landed, punch], expect: {in: Cross.Startup}}
      - {ticks: 13, expect: {actions: ["strike(6, 1, 1.2)"]}}
      - {send: landed, ticks: 3}
      - {send: punch, ticks: 6, expect: {in: Cross.Recovery}}
      - {ticks: 8, expect: {in: Uppercut.Active, actions: ["strike(12, 6, 1.2)"]}}
      - {ticks: 23, expect: {in: Uppercut.Recovery}}
      - {expect: {in: Neutral}}

  - name: a miss cannot be cancelled
    steps:
      - {send: punch, ticks: 7}
      - {send: punch, ticks: 7, expect: {in: Jab.Recovery}}
      - {ticks: 2, expect: {in: Neutral}}

  - name: a punch after the cancel window ends the combo
    steps:
      - {send: punch, ticks: 5}
      - {send: [landed, punch], ticks: 14, expect: {in: Cross.Active}}
      - {send: landed, ticks: 16}
      - {send: punch, ticks: 3, expect: {in: Cross.Recovery}}
      - {ticks: 2, expect: {in: Jab.Startup}}

  - name: a charge is held back, then let go forwards with a kick
    steps:
      - {set: {backward: true}, expect: {actions: [walk(-3)]}}
      - {ticks: 40}
      - {set: {backward: false, forward: true}, send: kick, ticks: 3, expect: {in: FlashKick.Startup, actions: []}}
      - {expect: {in: FlashKick.Active, actions: ["strike(18, 7, 1.5)"]}}
      - {ticks: 32, expect: {in: FlashKick.Recovery}}
      - {expect: {in: Neutral}}

  - name: a charge that is one tick short is only a forward kick
    steps:
      - {set: {backward: true}, ticks: 40}
      - {set: {backward: false, forward: true}, send: kick, expect: {in: Roundhouse}}

  - name: a double tap dashes
    steps:
      - {set: {forward: true}}
      - {set: {forward: false}}
      - {set: {forward: true}, expect: {in: Dash, actions: [walk(9)]}}
      - {ticks: 11, expect: {in: Dash}}
      - {expect: {in: Neutral, actions: [walk(3)]}}

  # The frame data of the other attacks.
  - name: DashPunch
    steps:
      - {set: {forward: true}}
      - {set: {forward: false}}
      - {set: {forward: true}, expect: {in: Dash, actions: [walk(9)]}}
      - {send: punch, ticks: 5, expect: {in: DashPunch.Startup, actions: []}}
      - {expect: {in: DashPunch.Active, actions: ["strike(10, 4, 1.2)"]}}
      - {ticks: 18, expect: {in: DashPunch.Recovery}}
      - {expect: {in: Neutral}}

  - name: DashKick
    steps:
      - {set: {forward: true}}
      - {set: {forward: false}}
      - {set: {forward: true}, expect: {in: Dash, actions: [walk(9)]}}
      - {send: kick, ticks: 7, expect: {in: DashKick.Startup, actions: []}}
      - {expect: {in: DashKick.Active, actions: ["strike(12, 5, 1.8)"]}}
      - {ticks: 23, expect: {in: DashKick.Recovery}}
      - {expect: {in: Neutral}}

  - name: Jab
    steps:
      - {send: punch, ticks: 4, expect: {in: Jab.Startup, actions: []}}
      - {expect: {in: Jab.Active, actions: ["strike(4, 1, 1.2)"]}}
      - {ticks: 9, expect: {in: Jab.Recovery}}
      - {expect: {in: Neutral}}

  - name: LowJab
    steps:
      - {set: {down: true}, send: punch, ticks: 3, expect: {in: LowJab.Startup, actions: []}}
      - {expect: {in: LowJab.Active, actions: ["strike(3, 1, 1)"]}}
      - {ticks: 8, expect: {in: LowJab.Recovery}}
      - {expect: {in: Neutral}}

  - name: Overhead
    steps:
      - {set: {forward: true}, send: punch, ticks: 14, expect: {in: Overhead.Startup, actions: []}}
      - {expect: {in: Overhead.Active, actions: ["strike(11, 2, 1.2)"]}}
      - {ticks: 13, expect: {in: Overhead.Recovery}}
      - {expect: {in: Neutral}}

  - name: Kick
    steps:
      - {send: kick, ticks: 6, expect: {in: Kick.Startup, actions: []}}
      - {expect: {in: Kick.Active, actions: ["strike(7, 2, 1.5)"]}}
      - {ticks: 14, expect: {in: Kick.Recovery}}
      - {expect: {in: Neutral}}

  - name: Sweep
    steps:
      - {set: {down: true}, send: kick, ticks: 8, expect: {in: Sweep.Startup, actions: []}}
      - {expect: {in: Sweep.Active, actions: ["strike(9, 3, 1.7)"]}}
      - {ticks: 22, expect: {in: Sweep.Recovery}}
      - {expect: {in: Neutral}}

  - name: Roundhouse
    steps:
      - {set: {forward: true}, send: kick, ticks: 11, expect: {in: Roundhouse.Startup, actions: []}}
      - {expect: {in: Roundhouse.Active, actions: ["strike(13, 5, 1.6)"]}}
      - {ticks: 18, expect: {in: Roundhouse.Recovery}}
      - {expect: {in: Neutral}}

assume:
  always: not (forward and backward)
  numbers: {hit.damage: 0..18}
rules:
  - {name: a fair knock-out, never: in(KnockedOut) and health > 0}
  - {name: a knock-out is for good, after: in(KnockedOut), never: not in(KnockedOut)}
  - {name: no blow while stunned, never: did(strike) and in(Stunned)}
  - {name: stun ends, whenever: in(Stunned), then: not in(Stunned), within: 41 ticks, unless: hit or landed}
  - {name: a move hits only once, after: in(Jab.Active), never: did(strike) and landed and in(Jab), until: entered(Jab)}
  - {name: no uppercut but by the combo, never: entered(Uppercut) and not exited(Cross)}
  - {name: a fireball is not cancelled into another, never: entered(Fireball) and exited(Fireball)}
  - {name: the combo can be done, can_happen: in(Uppercut)}
  - {name: a flash kick can be done, can_happen: in(FlashKick)}
  - {name: no softlock, can_always_reach: in(Neutral), unless: in(KnockedOut), by: [punch, kick]}
