# A guard. Each part is a mixin, and a change to one reaches every enemy that is made from it.
extends: [parts/patrols.yaml, parts/hunts.yaml, parts/dies.yaml]
