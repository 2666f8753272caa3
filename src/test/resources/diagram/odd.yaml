# Every mark that a diagram has, and names that mean something in SVG, DOT or Mermaid.
machine: '"odd" <one> \'
triggers: [go]
vars: {n: 0}
transitions:
  - {when: go, do: n += 1}
  - {to: end, when: "said == '</text> & \"x\"; #35; %% a:b www.example.com'"}
states:
  <img src=x onerror=alert(1)>:
    description: </title><script>alert(2)</script>
    transitions:
      - {to: 'say "hi" \N \', when: n * 2 < 3 and n * 4 > 1}
      - {to: <img src=x onerror=alert(1)>, when: go}
  'say "hi" \N \':
    instant: true
    transitions: {to: [state, direction LR, 'say "hi" \N \'], via: pick}
  state: {transitions: {to: back, after: 1s}}
  direction LR: {transitions: {to: '*a* _b_ `c` $$d$$'}}
  '*a* _b_ `c` $$d$$': {transitions: {to: '[*] --> {x} &amp; <<fork>>', when: go}}
  '[*] --> {x} &amp; <<fork>>': {transitions: {to: 走る Überall бег, when: go}}
  走る Überall бег: {transitions: {to: A group whose name is far wider than its contents, when: go}}
  A group whose name is far wider than its contents:
    history: deep
    transitions:
      - {to: A group whose name is far wider than its contents, when: n > 9}
      - {to: Both, when: go}
    states:
      X: {}
  Both:
    transitions:
      - {to: Up, when: n == 1, reenter: true}
      - {when: n == 2, do: n = 0}
    layers:
      Legs:
        transitions: {to: end, when: n == 3}
        states:
          X: {transitions: {to: Both, when: go}}
          Up: {transitions: {to: X, when: go}}
      Empty:
      "1) two\nlines":
        states: {'- note': {}}
  end: {final: true}
