# An enemy that patrols, gives chase, and can be killed.
params:
  max_health: 3
  attention_span: 2s

vars:
  health: max_health

triggers:
  - hit: {damage: 1}

timers:
  interest: {start: sees_player, lasts: attention_span}

transitions:
  - {on: hit, do: health -= hit.damage}
  - {to: Dead, when: health <= 0}

states:
  Patrol:
    tick: walk
    transitions:
      - {to: Chase, when: interest}

  Chase:
    tick: run_at_player
    transitions:
      - {to: Patrol, when: not interest}

  Dead:
    final: true
