# An archer: it patrols as the guard does, but fights from a distance.
extends: [parts/patrols.yaml, parts/shoots.yaml, parts/keeps-away.yaml, parts/dies.yaml, parts/slows.yaml]
params: {max_health: 2, chase_speed: 2.5, comfort_range: 3.5}
