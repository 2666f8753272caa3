# The screens of a game, from the title to game over. The world moves only when `step_world` runs.
#
# The game answers: level_loaded, hero_dead.
# The game does:    load_level, unload_level, step_cutscene, step_world.
machine: game-flow

params:
  cutscene_time: 2s
  mourning: 0.5s                # so that a press meant for the fight does not dismiss the game over

vars:
  labels: true                  # an option, which the game reads

# `on` takes these one at a time, so two presses within one tick act in the order they were made.
triggers: [confirm, cancel, options, quit]

templates:
  options:                      # one screen, reached from the title and from the pause menu
    tags: options
    transitions:
      - {on: confirm, do: labels = not labels}
      - {on: cancel, to: back}

states:
  Title:
    transitions:
      - {on: confirm, to: Loading}
      - {on: options, to: Options}

  Options: {extends: options}

  Loading:
    enter: load_level
    transitions: {to: InGame, when: level_loaded}

  InGame:
    exit: unload_level          # the menu is a layer within, so pausing unloads nothing
    transitions:
      - {to: GameOver, when: hero_dead}
      - {on: quit, to: Title, when: in(Paused)}
    layers:
      World:
        paused: not in(Closed)  # a paused state keeps its place and its time
        states:
          Cutscene:
            tick: step_cutscene
            transitions:
              - {on: confirm, to: Playing}
              - {to: Playing, after: cutscene_time}
          Playing:
            tick: step_world
      Menu:
        states:
          Closed:
            transitions: {on: cancel, to: Paused}
          Paused:
            transitions:
              - {on: [cancel, confirm], to: Closed}
              - {on: options, to: Options}
          Options: {extends: options}

  GameOver:
    transitions:
      - {on: confirm, to: Loading, after: mourning}
      - {on: [cancel, quit], to: Title}
