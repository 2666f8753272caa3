# A switcher, an instant state, history, and going back.
states:
  Choose:
    instant: true
    transitions: {via: plan, to: [Rest, Work]}
  Rest:
    transitions: {to: previous, when: locked}
  Work:
    history: shallow
    states: {Dig: , Carry: }
