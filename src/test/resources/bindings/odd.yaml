# Names and descriptions that Java would trip over.
description: "Ends */ early, has \\u000a and \\user,\n@deprecated <b>& more /*"
params: {"null": 1, label: "'word'", fastSpeed: 2, fast_speed: 3, FAST_SPEED_2: 4}
vars:
  class: 0
  string: [a, A, new, word]
  states: [one, two]
  odd_machine: [one, two]
  größe: 1
triggers:
  - new
  - New
  - hit: {machine: 0, int: false, kind: [blunt, fire], Kind: 0}
  - _
timers:
  wait: {start: toString, lasts: 1}
states:
  2nd Wind:
    description: "@deprecated */ class Broken { \\u002a/"
    tags: ['say "hi"', 'back\u0022slash', "-", "+", 速い]
    exit:
      - wait_for(hashCode, getClass == 'x', clone, 1, 2)
      - notify
      - finalize
      - crouch
      - switch(hit.machine, hit.int, hit.kind, hit.Kind)
      - build_registry
      - 跳ぶ
    transitions:
      - {to: [Wall-Run, WallRun], via: default(größe), when: crouch and equals(1) and is_up and isUp and is_up_2 and __}
  Wall-Run:
  WallRun:
  wall_run:
    vars: {class: 1}
    states: {FILE: , String: }
