# A mixin: while calm, an enemy walks its beat and rests now and then.
#
# The game answers: blocked (no way ahead).
# The game does:    walk(speed), turn_around.
params:
  patrol_speed: 1.5

states:
  Calm:                         # every part starts here, so they fit together in any order
    history: shallow            # after a hunt, go back to whichever of these it was doing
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
