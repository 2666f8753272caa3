# A character that jumps, with coyote time and a jump buffer.
params:
  jump_speed: 12
  coyote_threshold: 0.1s
  buffer_window: 0.15s

triggers: [jump]

timers:
  coyote: {start: grounded and not in(Jump), lasts: coyote_threshold}
  jump_buffer: {start: jump, lasts: buffer_window}

conditions:
  can_jump: jump_buffer and coyote

states:
  Ground:
    transitions:
      - {to: Jump, when: can_jump}
      - {to: Fall, when: not grounded}

  Jump:
    enter:
      - consume(jump_buffer, coyote)
      - impulse(jump_speed)
    transitions:
      - {to: Fall, when: vertical_speed < 0}

  Fall:
    transitions:
      - {to: Jump, when: can_jump}
      - {to: Ground, when: grounded}
