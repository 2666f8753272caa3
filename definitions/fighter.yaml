# A fighter with twelve attacks. Each is one line of frame data over the `attack` template.
#
# The game answers: forward, backward, down (the stick, as the fighter faces).
# The game does:    walk(speed), strike(damage, knockback, reach), push(speed).
# When a strike touches, the game sends `landed` to this fighter and `hit` to the other.
machine: fighter

params:
  max_health: 100
  walk_speed: 3
  dash_speed: 9
  dash_time: 12 ticks
  buffer_window: 5 ticks
  charge_time: 40 ticks
  stun_time: 14 ticks           # and one more tick for each point of damage

vars:
  health: max_health

triggers:
  - punch
  - kick
  - landed
  - hit: {damage: 0, knockback: 0}

timers:
  hit_stop: {start: landed or hit, lasts: 8 ticks}

templates:
  attack:
    params: {startup: 4 ticks, active: 2 ticks, recovery: 8 ticks, damage: 4, knockback: 1, reach: 1.2}
    enter: consume(punch_buffer, kick_buffer, cancel_window)
    states:
      Startup:
        transitions: {to: Active, after: startup}
      Active:
        tick: strike(damage, knockback, reach)
        transitions: {to: Recovery, when: landed or state_time >= active}       # it hits only once
      Recovery:
        transitions: {to: Neutral, after: recovery}
  link:                         # an attack that another punch cancels into the next of its combo
    extends: attack
    transitions: {to: next, when: punch_buffer and cancel_window}

tick_on_enter: true

# `on` runs once for each send, so two hits in a tick both count. These stand outside the pause
# below, so a hit counts during a hit-stop too.
transitions:
  - {on: hit, to: Stunned, when: health > 0, do: health -= hit.damage, reenter: true}
  - {to: KnockedOut, when: health <= 0}

states:
  Fighting:
    paused: hit_stop
    timers:                     # they wait out a hit-stop but go on listening
      cancel_window: {start: landed, lasts: 8 ticks}
      punch_buffer:  {start: punch, lasts: buffer_window}
      kick_buffer:   {start: kick, lasts: buffer_window}
      charged:       {start: backward.time >= charge_time, lasts: 8 ticks}
      double_tap:    {start: [forward.began, forward.began], within: 12 ticks, lasts: 3 ticks}
      quarter_circle:
        start: [down and not forward, down and forward, forward and not down]   # in this order
        within: 10 ticks
        lasts: 6 ticks
    conditions:
      can_special: in(Neutral) or in(Normal) and cancel_window  # only a hit can be cancelled
    transitions:                # outer beats inner, so a special beats the plain punch or kick
      - {to: Fireball, when: punch_buffer and quarter_circle and can_special, do: consume(quarter_circle)}
      - {to: FlashKick, when: kick_buffer and charged and forward and can_special, do: consume(charged)}
    states:
      Neutral:
        tick: walk(0 if down else walk_speed if forward else -walk_speed if backward else 0)
        transitions:
          - {to: LowJab, when: punch_buffer and down}
          - {to: Overhead, when: punch_buffer and forward}
          - {to: Jab, when: punch_buffer}
          - {to: Sweep, when: kick_buffer and down}
          - {to: Roundhouse, when: kick_buffer and forward}
          - {to: Kick, when: kick_buffer}
          - {to: Dash, when: double_tap, do: consume(double_tap)}

      Dash:
        tick: walk(dash_speed)
        transitions:
          - {to: DashPunch, when: punch_buffer}
          - {to: DashKick, when: kick_buffer}
          - {to: Neutral, after: dash_time}

      Normal:
        states:
          Jab:        {extends: link,   params: {next: Cross}}
          Cross:      {extends: link,   params: {next: Uppercut, startup: 5 ticks, recovery: 11 ticks, damage: 6}}
          Uppercut:   {extends: attack, params: {startup: 7 ticks, active: 4 ticks, recovery: 20 ticks, damage: 12, knockback: 6}}
          LowJab:     {extends: attack, params: {startup: 3 ticks, recovery: 7 ticks, damage: 3, reach: 1}}
          Overhead:   {extends: attack, params: {startup: 14 ticks, recovery: 12 ticks, damage: 11, knockback: 2}}
          Kick:       {extends: attack, params: {startup: 6 ticks, active: 3 ticks, recovery: 12 ticks, damage: 7, knockback: 2, reach: 1.5}}
          Sweep:      {extends: attack, params: {startup: 8 ticks, active: 3 ticks, recovery: 20 ticks, damage: 9, knockback: 3, reach: 1.7}}
          Roundhouse: {extends: attack, params: {startup: 11 ticks, active: 3 ticks, recovery: 16 ticks, damage: 13, knockback: 5, reach: 1.6}}
          DashPunch:  {extends: attack, params: {startup: 5 ticks, active: 4 ticks, recovery: 15 ticks, damage: 10, knockback: 4}}
          DashKick:   {extends: attack, params: {startup: 7 ticks, active: 6 ticks, recovery: 18 ticks, damage: 12, knockback: 5, reach: 1.8}}

      Fireball:       {extends: attack, params: {startup: 12 ticks, active: 6 ticks, recovery: 22 ticks, damage: 14, knockback: 4, reach: 4}}
      FlashKick:      {extends: attack, params: {startup: 3 ticks, active: 5 ticks, recovery: 28 ticks, damage: 18, knockback: 7, reach: 1.5}}

      Stunned:
        enter: push(hit.knockback)
        transitions: {to: Neutral, after: stun_time + hit.damage * 1 tick}

  KnockedOut:
    final: true
