# A mixin: in bullet time all of an enemy slows at once, with its waits, timers and calls.
#
# The game answers: bullet_time. It reads `pace` to slow the enemy's body and shots too.
params:
  slow_motion: 0.25

values:
  pace: slow_motion if bullet_time else 1

time_scale: pace
