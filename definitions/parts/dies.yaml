# A mixin: each hit stuns, and the last one kills.
#
# The game does: walk(speed), effect(name).
params:
  max_health: 3
  stun_time: 0.35s

vars:
  health: max_health

triggers:
  - hit: {damage: 1, kind: [plain, heavy]}

# From any state, in this order.
transitions:
  - {on: hit, when: health > 0, do: health -= hit.damage}     # once for each hit
  - {to: Dead, when: health <= 0}
  - {to: Stunned, when: hit, reenter: true}     # another hit starts the stun again

states:
  Calm:

  Stunned:
    enter: [walk(0), effect('hurt')]
    transitions:
      - to: back                # whichever state was interrupted
        after: stun_time * (2 if hit.kind == 'heavy' else 1)

  Dead:
    final: true                 # so a corpse is never stunned
    enter: [walk(0), effect('die')]
