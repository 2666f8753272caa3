# A gun with a magazine. The machine keeps the ammunition; the game reads the var to show it.
#
# The game answers: disarmed.
# The game does:    fire(degrees), effect(name).
machine: weapon

params:
  magazine: 6
  attack_time: 4 ticks
  cooldown_time: 0.15s
  reload_time: 0.9s
  buffer_window: 0.15s          # a press near the end of the cooldown is not lost
  spread: 2                     # degrees either way

vars:
  ammo: magazine

triggers: [attack, reload]

timers:
  attack_buffer: {start: attack, lasts: buffer_window}
  too_soon: {lasts: attack_time + cooldown_time}    # runs on if the gun is taken away

# From any state. While Disabled is already active this does nothing.
transitions:
  - {to: Disabled, when: disarmed}

states:
  Ready:
    instant: true               # an empty gun or a waiting press moves on in the same tick
    transitions:
      - {to: Reloading, when: ammo <= 0}
      - {to: Attacking, when: attack_buffer and not too_soon}
      - {to: Reloading, when: reload and ammo < magazine}

  Attacking:
    enter:
      - consume(attack_buffer)
      - start(too_soon)
      - ammo -= 1
      - fire(random(-spread, spread))   # the machine's own dice: a replay scatters the same way
    transitions:
      - {to: Cooldown, after: attack_time}

  Cooldown:
    transitions:
      - {to: Ready, after: cooldown_time}

  Reloading:
    enter: effect('reload')
    transitions:
      # On the transition and not under `exit`, so that an interrupted reload gives nothing.
      - {to: Ready, after: reload_time, do: ammo = magazine}

  Disabled:
    transitions:
      - {to: Ready, when: not disarmed}
