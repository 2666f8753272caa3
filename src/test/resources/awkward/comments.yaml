# c1 heads the file
---
MACHINE: 'it''s'   # c2

params:    # c3
    # c4 is about speed
    speed:   4   # c5
    clip: "a # b"
    note: >-
        folded over
        two lines

triggers:
- jump   # c6
# c7
- hit: {damage: 0}

States:
    # c8
    Idle:
        enter: play('a, b')
        transitions:
            to: Run   # c9
            when: speed > 0
              and jump
            # c10 hangs below

    "Run fast": {tags: [a, b], exit: [ x , y ]}  # c11

    Run:
        tags: one
        tick: |
            move(speed)
        transitions:
        -   to: Idle
            # c12
            after: 1s
        # c13
        - {to: Run fast}
        - do:
            - when: jump
              do: [a, b]   # c14
    대기:
    Gone: ~
# c15 ends it
