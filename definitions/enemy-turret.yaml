# A turret: it never moves, shoots quickly and takes a beating.
extends: [parts/shoots.yaml, parts/dies.yaml]
params: {max_health: 5, chase_speed: 0, wind_up_time: 0.25s}
