machine:
  triggers: [go, out, back, deep, loop]
  states:
    Hall:
      transitions:
        - {to: House, when: back}
        - {to: Oven, when: deep}
        - {to: Gate, when: go}
    Gate:
      instant: true
      tick_on_enter: true
      tick: gate_tick
      transitions: [{to: House, after: 0}]
    House:
      history: deep
      tick_on_enter: true
      tick: house_tick
      transitions: [{to: Hall, when: out}]
      layers:
        Lights:
          enter: lights_in
          states:
            Dark: {transitions: [{to: Lit, when: go}]}
            Lit: {tick: lit_tick}
        Kitchen:
          enter: kitchen_in
          states:
            Sink: {transitions: [{to: House, when: loop}]}
            Oven: {enter: oven_in}
        Radio:
          enter: radio_in
          tick: radio_tick
          history: shallow
          states:
            Quiet: {transitions: [{to: Loud, when: go}]}
            Loud:
scenarios:
  - name: an instant state that is passed runs no tick action, but the states after it do
    steps:
      - {send: go, expect: {actions: [lights_in, kitchen_in, radio_in, house_tick, radio_tick]}}
  - name: a layer does not tick again what an earlier layer entered
    steps:
      - {send: go}
      - {send: go, expect: {in: [Lit, Loud], actions: [house_tick, lit_tick, radio_tick]}}
  - name: deep history resumes every layer
    steps:
      - {send: go}
      - {send: go}
      - {send: out}
      - {send: back, expect: {in: [Lit, Sink, Loud]}}
  - name: a deeper target cancels history above it, and a layer off its path uses its own
    steps:
      - {send: go}
      - {send: go}
      - {send: out}
      - send: deep
        expect:
          in: [Dark, Oven, Loud]
          actions: [lights_in, kitchen_in, oven_in, radio_in, house_tick, radio_tick]
  - name: a layer that re-enters the parent keeps later layers from being stepped
    steps:
      - {send: go}
      - {send: [loop, go], expect: {in: [Lit, Quiet]}}
