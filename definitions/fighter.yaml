# A fighter with twelve attacks. Each is a row of fighter-moves.csv: its input, its frame data, the
# classes that it is in (its tags), and the class that it cancels into.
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
    params: {startup: 4 ticks, active: 2 ticks, recovery: 8 ticks, damage: 4, knockback: 1, reach: 1.2, cancels_into: ''}
    conditions: {command: false}
    enter: consume(punch_buffer, kick_buffer, cancel_window)
    transitions: {each: cancels_into, to: it, when: it.command and cancel_window}
    states:
      Startup:
        transitions: {to: Active, after: startup}
      Active:
        tick: strike(damage, knockback, reach)
        transitions: {to: Recovery, when: landed or state_time >= active}       # it hits only once
      Recovery:
        transitions: {to: Neutral, after: recovery}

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
      can_special: in(Neutral) or cancel_window and tagged('normal')            # only a hit can be cancelled
    transitions:                # outer beats inner, so a special beats the plain punch or kick
      - {each: special, to: it, when: it.command and can_special, do: "consume(quarter_circle, charged)"}
    states:
      Neutral:
        tick: walk(0 if down else walk_speed if forward else -walk_speed if backward else 0)
        transitions:
          - {each: standing, to: it, when: it.command}
          - {to: Dash, when: double_tap, do: consume(double_tap)}

      Dash:
        tick: walk(dash_speed)
        transitions:
          - {each: dashing, to: it, when: it.command}
          - {to: Neutral, after: dash_time}

      Moves:
        table: {file: fighter-moves.csv, extends: attack}

      Stunned:
        enter: push(hit.knockback)
        transitions: {to: Neutral, after: stun_time + hit.damage * 1 tick}

  KnockedOut:
    final: true
