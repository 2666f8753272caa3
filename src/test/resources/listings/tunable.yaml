# What a program that serves any params reads, where a plain one has constants.
params: {windup: 3 ticks, cry: ow}
states:
  Wait:
    transitions: {to: Shout, after: windup}
  Shout:
    enter: say(cry, windup * 2)
