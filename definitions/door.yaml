# The smallest useful machine, and the one to read first.
# Try it by hand:  ./stance run definitions/door.yaml
machine: door
description: A door that opens and closes, and cannot be hurried while it moves.

# A trigger is something that happens. The game sends it, and it is true for one tick.
triggers: [interact, animation_complete]

# Exactly one of these states is active. The door starts in the first.
states:
  Closed:
    tags: solid                     # a label that the game can ask about
    transitions:
      - {to: Opening, when: interact}

  Opening:
    tags: solid
    enter: animate('open')          # an action that the game provides
    transitions:                    # nothing here reads `interact`, so a second press is ignored
      - {to: Open, when: animation_complete}

  Open:
    transitions:
      - {to: Closing, when: interact}

  Closing:
    tags: solid
    enter: animate('close')
    transitions:
      - {to: Closed, when: animation_complete}
