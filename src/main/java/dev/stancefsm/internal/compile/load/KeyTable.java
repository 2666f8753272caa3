package dev.stancefsm.internal.compile.load;

/**
 * Every key of the format, in the order that messages list them. A row has the name, the {@link
 * Shape} of the value, an example in JSON and a description. After the shape, {@code *} allows a
 * list of such values, and {@code +} a list that is not empty. The schemas are written from this.
 */
final class KeyTable {
  private static final String HEAD =
      """
      $schema | TEXT | "../schemas/definition.schema.json" | Where an editor finds this schema. Stance ignores it.
      format | VERSION | 1 | The version of the file format. 1 if left out.
      machine | TEXT | "hero" | The machine's name. The file's name if left out.
      tick_rate | TICK_RATE | 60 | Fixed ticks a second, a whole number from 1 to 10,000. 60 if left out.
      variants | VARIANTS | "guards.csv" | A sheet in which each row is this machine with other params.
      """;

  private static final String BASES =
      """
      extends | BASE* | "guard.yaml" | What to build on: one base, or a list laid down in order. A base is a file, relative to this one, or in a state also a template. Maps merge key by key, `triggers` and `tags` are joined, mixins each keep their actions and transitions, and anything else replaces.
      """;

  private static final String TEMPLATES =
      """
      templates | TEMPLATES | {"attack": {"params": {"damage": 10}, "enter": "hitbox(damage)"}} | States by name that are no part of the machine until a state names one in its `extends`.
      """;

  private static final String NAMES =
      """
      params | PARAMS | {"jump_speed": 12, "coyote_threshold": "0.1s", "clip": "sfx/land.wav"} | Constants for a designer to tune: numbers, durations, flags, text, or arithmetic on other params.
      vars | VARS | {"ammo": 6, "alerted": false, "mood": ["calm", "angry"]} | Numbers and booleans that each machine keeps for itself, with their starting values, or lists of words of which a var holds one, starting with the first. Actions change them with `=`, `+=` and `-=`.
      triggers | TRIGGERS* | ["jump", {"hit": {"damage": 0, "kind": ["blunt", "fire"]}}] | One-shot inputs, each true for one tick after the game or an action sends it: one, or a list. Each is a name, or a name with its fields and their defaults.
      timers | TIMERS | {"jump_buffer": {"start": "jump", "lasts": "150ms"}} | Timers by name. A timer is true while it runs, which gives coyote time, input buffers and cooldowns.
      conditions | CONDITIONS | {"can_jump": "jump_buffer and coyote"} | Expressions by name, for use in `when`, in timers and in each other.
      values | VALUES | {"damage": "base * 2 if enraged else base"} | Names for expressions that give a number or text, worked out wherever they are used.
      renamed | RENAMED | {"hp": "health"} | The present name for each old name of a param, var, trigger, timer, condition or value, so that saves follow.
      """;

  private static final String BEHAVIOUR =
      """
      states | STATES | {"Closed": {"transitions": [{"to": "Open", "when": "interact"}]}, "Open": {}} | Children, of which exactly one is active. The first is the initial one unless `initial` says otherwise. A state with nothing after its colon is empty.
      table | TABLE | {"file": "moves.csv", "extends": "attack"} | A sheet in which each row is a child state. A state of the same name under `states` is laid over its row.
      initial | CHILD | "Idle" | The direct child to start in. The first child if left out.
      layers | STATES | {"Legs": {"states": {"Stand": {}, "Run": {}}}, "Arms": {"states": {"Rest": {}, "Aim": {}}}} | Children that are all active at once, stepped in file order. Never beside `states`.
      enter | ACTION* | "play('land')" | Actions that run when this state is entered: one, or a list.
      exit | ACTION* | "stop_sound('wind')" | Actions that run when this state is left, whatever the reason: one, or a list.
      tick | ACTION* | "apply_gravity(dt)" | Actions that run in each fixed tick while this state stays active, from the tick after it is entered: one, or a list.
      frame | ACTION* | "animate('fall', dt)" | Actions that run in each rendered frame while this state is active. They may call the game, but may not assign, start, consume, send or draw a random number.
      transitions | TRANSITION* | [{"to": "Jump", "when": "can_jump"}, {"to": "Fall", "when": "not grounded"}] | Ways out of this state: one, or a list tried in order, of which the first that holds is taken. At the top of the file they apply to any state. The item `inherited` stands for the bases' list.
      history | HISTORY | "deep" | When entered with no deeper target, resume where it last was: `shallow` at this level only, `deep` at every level below. `none` if left out.
      instant | FLAG | true | A childless state whose transitions are also tried at once on entry, so that it can choose a way on within the same tick.
      final | FLAG | true | A childless state that is an end on purpose. The states around it cannot lead from it to elsewhere in its parent. A machine is finished when all its active leaves are final.
      tick_on_enter | FLAG | true | This state and those inside it also run their `tick` actions in the tick that enters them.
      paused | CONDITION | "hit_stop" | In a tick in which this holds, this state and all inside it are not stepped, and their ages and timers stand still. If only bare timers hold, it is a freeze, and sends wait for its end.
      time_scale | NUMBER | "0.25 if bullet_time else 1" | How fast this state's clock runs, as a multiple of its parent's. It scales ages, timers and `dt`, here and in all inside. The state is still stepped at 0.
      tags | TAG* | ["airborne", "invulnerable"] | Labels for `tagged('x')` and for the game: one, or a list. They are joined with those of its bases.
      formerly | TEXT* | "Jumping" | What this state used to be called, so that saved games and running machines find it after a rename or a move: an old name or a dotted old path, or a list of them.
      description | TEXT | "On the ground and standing still." | Free text for whoever reads the file.
      """;

  private static final String TRANSITION =
      """
      to | TARGET+ | "Fall" | The target: a sibling, a child, a dotted path, a param that names one, or `back`. With `via`, a list of states to pick from. With no `to`, `do` runs and the search goes on.
      on | TRIGGER+ | "hit" | A trigger, or a list. This transition is tried once for each send of them, in the order of sending, and at no other time.
      each | TAG+ | "special" | Stands for one transition for each state with this tag, or with any in a list, in file order. In it, `it` is that state.
      when | CONDITION | "grounded and speed > 0.1" | The condition under which this transition is taken. True if left out. Write `not x` rather than `!x`.
      after | DURATION | "0.5s" | Also requires that this state has been active so long: seconds, or a duration such as `150ms` or `6 ticks`. Evaluated once, on entry. With only `do` beside it, it acts once for each entry.
      weight | NUMBER | 70 | Neighbouring transitions with a weight are tried as one: among those that hold, one is drawn with these odds.
      do | ACTION* | "play('land')" | Actions that run when this transition is taken, before the old state is left: one, or a list.
      reenter | FLAG | true | Take this transition even though its target, a state inside this one, is already active.
      via | SWITCHER | "choose_landing" | A switcher from the game, perhaps with arguments, which picks the target from the list in `to`. Implies `reenter`.
      description | TEXT | "Walked off a ledge." | Free text for whoever reads the file.
      """;

  private static final String SHEET =
      """
      file | SHEET | "moves.csv" | The CSV file, relative to this one.
      name | TEXT | "Move" | The header of the column that names the rows. The first column if left out.
      columns | COLUMNS | {"Start up frame": "startup"} | The only columns to read: each header, with what it gives.
      """;

  private static final String ROW_BASES =
      """
      extends | BASE* | "attack" | What every row builds on: one base, or a list. A row's own `extends` cell is laid over these.
      """;

  private static final String WHICH_VARIANTS =
      """
      variants | VARIANT+ | "all" | The rows of the machine's `variants` to play: one, a list, or `all`. A scenario's or a rule's replace the file's.
      """;

  private static final String TIMER =
      """
      start | CONDITION+ | "grounded and not in(Jump)" | The timer starts afresh in each tick in which this holds. A list is a sequence, whose steps must hold in order and `within` a time. Without it, the timer runs only after the action `start(name)`.
      lasts | DURATION | "0.1s" | How long the timer stays true: seconds, or a duration such as `150ms` or `6 ticks`. Evaluated when it starts, and rounded up to whole ticks.
      within | DURATION | "12 ticks" | For a sequence, the longest time from its first step to its last. A constant.
      paused | CONDITION | "hit_stop" | In a tick in which this holds, neither the timer nor its `within` runs, but its `start` is read. The timer then follows no state's pause, so `false` lets it run through any.
      """;

  private static final String ACTION =
      """
      when | CONDITION | "ammo > 0" | The test.
      do | ACTION* | "fire" | Actions that run if it holds: one, or a list.
      else | ACTION* | "play('click')" | Actions that run if it does not: one, or a list.
      """;

  private static final String SCENARIO_FILE =
      """
      $schema | TEXT | "../schemas/scenario.schema.json" | Where an editor finds this schema. Stance ignores it.
      format | VERSION | 1 | The version of the file format. 1 if left out.
      machine | MACHINE+ | "hero.yaml" | The definition to play: a path relative to this file, or a definition written in place. With a list, all is played on each.
      description | TEXT | "Coyote time and the jump buffer." | Free text for whoever reads the file.
      game | TEXT* | ["text weapon", "action equip(text)"] | The types of the game's names, where the definition's use of them does not tell: one, or a list.
      params | GIVEN_PARAMS | {"coyote_threshold": "0.1s"} | Values that replace the definition's params.
      scenarios | SCENARIO+ | [{"name": "a press jumps", "steps": [{"send": "jump", "expect": {"in": "Jump"}}]}] | The scenarios. Each starts with a fresh machine.
      assume | ASSUME | {"sends": 1} | What the game may do, for all the rules in this file.
      rules | RULE+ | [{"name": "no debt", "never": "ammo < 0"}] | What must hold in every play.
      """;

  private static final String SCENARIO =
      """
      name | TEXT | "a late jump still counts" | What this scenario shows. Reports use it.
      description | TEXT | "Players press jump a moment after the ledge." | Free text for whoever reads the file.
      params | GIVEN_PARAMS | {"coyote_threshold": "0.1s"} | Values that replace the definition's params in this scenario.
      seed | SEED | 42 | The seed of `random` and `chance`, a whole number. 0 if left out.
      load | TEXT | "{\\"stance_save\\": 1, ...}" | The text of a save. The machine begins in that state, instead of starting.
      steps | STEP+ | [{"set": {"grounded": true}}, {"send": "jump", "expect": {"in": "Jump"}}] | The steps, in order. Each applies `set`, `params`, `reset_params` and `vars`, then `cancel`, `send` and `stop`, runs its `ticks`, then checks `expect`.
      """;

  private static final String STEP =
      """
      set | ANSWERS | {"grounded": true, "speed": 4.5, "near(5)": false} | The game's answers, which hold until they are set again. A key is a name, or a name with arguments. For a switcher, give the target.
      params | GIVEN_PARAMS | {"jump_speed": 20} | The machine's own values of params that are numbers or booleans, from this step on.
      reset_params | PARAM* | "jump_speed" | Params that follow the definition again: one, or a list.
      vars | GIVEN_VARS | {"ammo": 0} | Values to put in the machine's vars before this step's first tick.
      cancel | TRIGGER* | "alerted" | Triggers whose waiting sends are dropped, before this step's own are sent: one, or a list.
      send | SEND* | "jump" | What to send before this step's first tick: one, or a list. Each is a trigger, perhaps with fields in their order or by name, or a `trigger` with an `after`.
      stop | FLAG | true | Whether to stop the machine, which runs its exits. It then ignores ticks and sends.
      ticks | COUNT | 4 | How many ticks to run. 1 if left out; 0 is allowed. Beside `until` it is the most, and a minute if left out.
      until | QUERY | "in(Alarm)" | Ticks until this holds, at least once, and fails if it has not after `ticks`.
      measure | TEXT | "time to alarm" | A label under which `test` prints how long this step took.
      during | DURING* | [{"action": "impulse", "set": {"grounded": false}}] | What the game changes in the middle of a tick: one moment, or a list.
      expect | EXPECT | {"in": "Jump", "actions": ["impulse(12)"]} | What must hold after this step.
      description | TEXT | "Walk off the ledge." | Free text for whoever reads the file.
      """;

  private static final String EXPECT =
      """
      in | ANY_STATE+ | "Jump" | States that must be active: one, or a list.
      not_in | ANY_STATE+ | "Fall" | States that must not be active: one, or a list.
      actions | CALLS* | ["impulse(12)", "play('jump')"] | Exactly the game actions of this step, in order; `[]` for none. Numbers are compared by value.
      each_tick | CALLS* | ["apply_gravity(dt)"] | Exactly the game actions of every single tick of this step, in order; `[]` for none.
      that | QUERY+ | "not coyote" | Conditions, seen from the root, that must hold: one, or a list. A trigger, `did(action)`, `entered(State)` and `exited(State)` tell of the last tick. They may not use `random` or `chance`.
      """;

  private static final String DURING =
      """
      action | CALLS | "impulse" | When the game action of this name runs.
      ask | QUESTION | "grounded" | Just before the game answers for this name.
      enter | ANY_STATE | "Jump" | When listeners hear that this state is entered.
      exit | ANY_STATE | "Jump" | When listeners hear that this state is left.
      to | ANY_STATE | "Jump" | When listeners hear of a transition to this state.
      time | COUNT | 2 | Which time that this happens in the step. The first if left out.
      set | ANSWERS | {"grounded": false} | The game's answers from this moment on.
      vars | GIVEN_VARS | {"ammo": 0} | Values to put in the machine's vars at this moment.
      cancel | TRIGGER* | "alerted" | Triggers whose waiting sends are dropped at this moment.
      send | SEND* | "hit" | What to send at this moment, for the next tick or a later one.
      """;

  private static final String SEND =
      """
      trigger | TRIGGER | "alerted" | The trigger, perhaps with its first fields.
      after | DURATION | "0.5s" | When it is due, rounded up to whole ticks. The next tick if left out.
      """;

  private static final String RULE =
      """
      name | TEXT | "one air jump" | What this rule says, in a few words. Reports use it.
      description | TEXT | "A special must not give it back." | Free text for whoever reads the file.
      params | GIVEN_PARAMS | {"coyote_threshold": "0.1s"} | Values that replace the definition's params.
      assume | ASSUME | {"steady": "all"} | Assumptions for this rule alone, laid over the file's.
      never | QUERY | "ammo < 0" | What must not hold in any tick or, beside `after`, in any that follows one.
      always | QUERY | "health <= max_health" | What must hold in every tick.
      after | QUERY | "did(fire)" | From the tick after this holds, `never` must not.
      for | DURATION | "12 ticks" | How long the `never` of an `after` lasts. For ever if left out.
      until | QUERY | "grounded" | What ends the `never` of an `after`.
      whenever | QUERY | "in(Stunned)" | Once this holds, `then` must hold `within` a time.
      then | QUERY | "in(Idle)" | What must follow a `whenever`.
      within | DURATION | "0.5s" | How long `then` may take.
      unless | QUERY | "in(Dead)" | What excuses a `whenever` or a `can_always_reach`.
      can_always_reach | QUERY | "in(Title)" | What some way of playing on must lead to, from any tick of any play.
      by | INPUT* | ["escape", "quit"] | The only triggers, answers and vars that playing on may use.
      can_happen | QUERY | "in(Uppercut)" | What must hold in some play.
      """;

  private static final String ASSUME =
      """
      always | QUERY* | "not (forward and backward)" | Conditions. A play in which one fails is left out.
      numbers | NUMBERS | {"hit.damage": "0..18", "move": [-1, 0, 1]} | The values of a game's number, a field or a written var: a list, or whole numbers as `low..high`. Any finite number if left out.
      sends | COUNT | 1 | The most sends that the game makes for one tick. 3 if left out.
      sent | TRIGGER* | ["jump"] | The triggers that the game sends. If left out, all that the file does not send itself.
      steady | QUESTION* | "all" | The answers that do not change within a tick, or `all`.
      written | VAR* | ["alarm"] | The vars that the game writes between ticks. If left out, those that the file never assigns.
      """;

  private KeyTable() {}

  /** Returns the rows of a map whose keys are the format's; none for any other shape. */
  static String of(Shape shape) {
    return switch (shape) {
      case FILE -> HEAD + BASES + TEMPLATES + NAMES + BEHAVIOUR;
      case STATE -> BEHAVIOUR + BASES + NAMES;
      case TRANSITION -> TRANSITION;
      case TIMER -> TIMER;
      case ACTION -> ACTION;
      case TABLE -> SHEET + ROW_BASES;
      case VARIANTS -> SHEET;
      case SCENARIO_FILE -> SCENARIO_FILE + WHICH_VARIANTS;
      case SCENARIO -> SCENARIO + WHICH_VARIANTS;
      case STEP -> STEP;
      case EXPECT -> EXPECT;
      case DURING -> DURING;
      case SEND -> SEND;
      case RULE -> WHICH_VARIANTS + RULE;
      case ASSUME -> ASSUME;
      default -> "";
    };
  }
}
