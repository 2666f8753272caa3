machine:
  params: {surface: floor, path: /sfx/a.wav, half: "max(0.25, 1 / 2)", on_by_default: ON, late: early + 1, early: 1}
  vars: {n: late}
  triggers: [go]
  timers:
    nothing: {start: go, lasts: 0 / 0}
    ever: {start: go, lasts: 1e999}
  transitions: {when: "go and weather == 'rain'", do: "note(near(n, 'x'))"}
scenarios:
  - name: params are text only if they start with some other word
    steps:
      - expect:
          that: surface == 'floor' and path == "/sfx/a.wav" and half == 500ms and on_by_default and n == 2
  - name: arithmetic never fails
    steps:
      - expect:
          that: [1 / 0 > 1e308, 0 / 0 != 0 / 0, not sqrt(-1) >= 0, 0 == -0, 1.1ms == 0.0011, 1.5 ticks == 0.025]
  - name: a timer of no length holds for its own tick, and an infinite one for ever
    steps:
      - {send: go, expect: {that: nothing and ever}}
      - {ticks: 1000, expect: {that: not nothing and ever}}
  - name: an answer for arguments wins by value, and a step can write a var
    steps:
      - set: {weather: rain, near: 1, "near(5.0, 'x')": 7}
        send: go
        expect: {actions: [note(1)]}
      - {vars: {n: 5}, send: go, expect: {actions: [note(7)]}}
