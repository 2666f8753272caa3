# Each step sends its triggers, runs one tick (or `ticks`), then checks what it expects.
machine: door.yaml
scenarios:
  - name: the door opens and closes again
    steps:
      - {expect: {in: Closed, that: "tagged('solid')"}}
      - {send: interact, expect: {in: Opening, actions: ["animate('open')"]}}
      - {send: animation_complete, expect: {in: Open, that: "not tagged('solid')"}}
      - {send: interact, expect: {in: Closing, actions: ["animate('close')"]}}
      - {send: animation_complete, expect: {in: Closed}}

  - name: a press while it moves is ignored, not saved for later
    steps:
      - {send: interact}
      - {send: interact, expect: {in: Opening, actions: []}}
      - {send: animation_complete, ticks: 10, expect: {in: Open}}

rules:
  - {name: only an open door lets anyone through, always: "tagged('solid') != in(Open)"}
  - {name: it can always be opened, can_always_reach: in(Open)}
