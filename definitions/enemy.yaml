# A guard that patrols, chases and lunges. enemy-archer.yaml is a variant of it.
#
# The game answers: player_visible, player_distance, blocked (no way ahead for a patrol).
# The game does:    walk(speed), turn_around, face_player, lunge(speed), effect(name).
machine: enemy

params:
  max_health: 3
  patrol_speed: 1.5
  chase_speed: 4
  strike_speed: 10
  sight_range: 8
  attack_range: 2.5
  attention_span: 2s            # how long it hunts a player that it can no longer see
  wind_up_time: 0.45s           # the player's warning
  strike_time: 0.2s
  recover_time: 0.7s
  stun_time: 0.35s

vars:
  health: max_health

triggers: [hit]

timers:
  interest: {start: spotted or hit, lasts: attention_span}

conditions:
  spotted: player_distance < sight_range and player_visible     # the cheap test goes first

# From any state, in this order. Once Dead is active the second line still holds and ends the
# search, so a corpse is never stunned.
transitions:
  - {when: hit and health > 0, do: health -= 1}
  - {to: Dead, when: health <= 0}
  - {to: Stunned, when: hit, reenter: true}     # another hit starts the stun again

states:
  Calm:
    history: shallow            # after a hunt, go back to whichever of these it was doing
    transitions:
      - {to: Hunting, when: interest, do: effect('alert')}
    states:
      Patrol:
        tick: walk(patrol_speed)
        transitions:
          - {when: blocked, do: turn_around}
          - to: Rest
            after: random(2s, 4s)               # drawn once, on entering

      Rest:
        enter: walk(0)
        transitions:
          - {to: Patrol, after: 1s, when: chance(0.05)}         # drawn in each tick after that

  Hunting:
    tags: hostile
    transitions:
      - {to: Calm, when: not interest}
    states:
      Chase:
        tick:
          - face_player
          - walk(chase_speed)
        transitions:
          - {to: WindUp, when: spotted and player_distance < attack_range}

      WindUp:
        enter:
          - face_player
          - walk(0)
        transitions:
          - {to: Strike, after: wind_up_time}

      Strike:
        enter: lunge(strike_speed)
        transitions:
          - {to: Recover, after: strike_time}

      Recover:
        enter: walk(0)
        transitions:
          - {to: Chase, after: recover_time}

  Stunned:
    enter:
      - walk(0)
      - effect('hurt')
    transitions:
      - {to: previous, after: stun_time}        # Calm or Hunting, whichever was interrupted

  Dead:
    final: true                 # an end on purpose, so `check` does not call it a dead end
    enter:
      - walk(0)
      - effect('die')
