machine: game-flow.yaml
scenarios:
  - name: the title leads through loading and the cutscene to play
    steps:
      - {send: confirm, ticks: 30, expect: {in: Loading, actions: [load_level]}}
      - {set: {level_loaded: true}, ticks: 120, expect: {in: Cutscene}}
      - {ticks: 2, expect: {in: Playing, actions: [step_world]}}

  - name: the cutscene waits under the pause menu, and the level stays
    steps:
      - {set: {level_loaded: true}, send: confirm, ticks: 61}
      - {send: cancel, expect: {in: [Cutscene, Paused]}}
      - {ticks: 600, expect: {actions: [], that: in(Cutscene).time == 1s}}
      - {send: confirm, ticks: 60, expect: {in: [Cutscene, Closed]}}
      - {expect: {in: Playing}}

  - name: presses within one tick act in their order
    steps:
      - {send: [options, cancel], expect: {in: Title}}
      - {send: [cancel, options], expect: {in: Options}}

  - name: the options lead back to whichever screen opened them
    steps:
      - {send: [options, confirm], expect: {that: not labels}}
      - {send: cancel, expect: {in: Title}}
      - {set: {level_loaded: true}, send: confirm, ticks: 2}
      - {send: [cancel, options, confirm], expect: {in: Menu.Options, that: labels}}
      - {send: cancel, expect: {in: Paused}}

  - name: only a paused game can be quit
    steps:
      - {set: {level_loaded: true}, send: confirm, ticks: 2}
      - {send: [confirm, quit], expect: {in: Playing}}
      - {send: [cancel, quit], expect: {in: Title, actions: [unload_level]}}

  - name: game over ignores a hasty press, then offers another try or the title
    steps:
      - {set: {level_loaded: true, hero_dead: true}, send: confirm, ticks: 3, expect: {in: GameOver}}
      - {send: confirm, ticks: 29, expect: {in: GameOver}}
      - {send: confirm, expect: {in: Loading, actions: [load_level]}}
      - {ticks: 2, expect: {in: GameOver}}
      - {send: quit, expect: {in: Title}}

rules:
  - {name: the title is always within reach, can_always_reach: in(Title)}
  - {name: the world waits under a menu, after: not in(Closed), never: did(step_world), for: 1 tick}
  - {name: no level is loaded over another, after: entered(InGame), never: did(load_level), until: did(unload_level)}
