# A boss. One layer is the phase that its health has brought it to, and the other is what it does.
#
# The game answers: player_visible, player_distance.
# The game does:    walk(speed), face_player, crouch(seconds), lunge(speed), shoot(speed), effect(name).
machine: boss
extends: parts/slows.yaml

params:
  max_health: 12
  sight_range: 9
  chase_speed: 2
  breather: 0.5s                # between attacks

vars:
  health: max_health
  last: [nothing, swipe, spit, rush]

triggers:
  - hit: {damage: 1, kind: [plain, heavy, ice]}

timers:
  interest: {start: spotted or hit, lasts: 2s}  # starts afresh in each tick, so 2 s from the last

conditions:
  spotted: player_distance < sight_range and player_visible

values:
  haste: 1.6 if in(Desperate) else 1.25 if in(Angry) else 1

templates:
  attack:                       # each use has its own cooldown, and gives `name` and Strike's action
    params: {wind_up: 0.6s, strike_time: 0.2s, cooldown_time: 1s}
    timers:
      cooldown: {lasts: cooldown_time}
    conditions:
      ready: not cooldown and last != name      # never the same attack twice running
    enter: [last = name, face_player, walk(0)]
    exit: start(cooldown)
    states:
      WindUp:
        time_scale: haste
        frame: crouch(state_time)
        transitions: {to: Strike, after: wind_up}
      Strike:
        transitions: {to: Chase, after: strike_time}
  fidget:
    transitions: {to: Choose, after: 1s}

layers:
  Phase:
    transitions: {on: hit, when: health > 0, do: [health -= hit.damage, effect('hurt')]}
    states:
      Proud:
        transitions: {to: Angry, when: health <= max_health * 2 / 3}
      Angry:
        enter: {when: health > 0, do: effect('alert')}
        transitions: {to: Desperate, when: health <= max_health / 3}
      Desperate:
        enter: {when: health > 0, do: effect('alert')}
        final: true

  Body:
    transitions:
      - {to: Dead, when: health <= 0}
      - {on: hit, to: Stunned, when: hit.kind == 'heavy', reenter: true}
      - {on: hit, to: Frozen, when: hit.kind == 'ice', reenter: true}
    states:
      Idle:
        enter: walk(0)
        transitions: {to: Fighting, when: interest}
        states:
          Choose:
            instant: true
            transitions:        # neighbours with weights are one draw, at just these odds
              - {to: Breathe, weight: 70}
              - {to: Stretch, weight: 20}
              - {to: Yawn, weight: 10}
          Breathe: {extends: fidget, enter: effect('breathe')}
          Stretch: {extends: fidget, enter: effect('stretch')}
          Yawn: {extends: fidget, enter: effect('yawn')}

      Fighting:
        tags: hostile
        transitions: {to: Idle, when: not interest}
        states:
          Chase:
            tick: [face_player, walk(chase_speed * haste)]
            transitions:        # only those that hold take part, and a weight of 0 takes none
              - {to: Swipe, after: breather, when: Swipe.ready and player_distance < 3, weight: 5}
              - {to: Spit, after: breather, when: Spit.ready, weight: 2}
              - {to: Rush, after: breather, when: Rush.ready, weight: 0 if in(Proud) else 3 * haste}
          Swipe:
            extends: attack
            params: {name: "'swipe'"}
            states: {Strike: {enter: lunge(8)}}
          Spit:
            extends: attack
            params: {name: "'spit'", wind_up: 0.8s, cooldown_time: 3s}
            states: {Strike: {enter: shoot(10 * haste)}}
          Rush:
            extends: attack
            params: {name: "'rush'", wind_up: 1s, strike_time: 0.5s, cooldown_time: 4s}
            states: {Strike: {enter: lunge(12)}}

      # `back` leads to whatever was interrupted, however these two have interrupted each other.
      Stunned:
        enter: walk(0)
        transitions: {to: back, after: 0.5s}
      Frozen:
        enter: walk(0)
        transitions: {to: back, after: 1.5s}

      Dead:
        final: true
        enter: [walk(0), effect('die')]
