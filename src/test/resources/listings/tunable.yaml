# What a program that serves any params reads where a plain one has constants; and listed words.
params: {windup: 3 ticks, cry: ow}
vars: {last: [oh, ow]}
states:
  Wait:
    transitions: {to: Shout, after: windup}
  Shout:
    enter: ["say(last, windup * 2)", last = cry if locked else 'oh']
