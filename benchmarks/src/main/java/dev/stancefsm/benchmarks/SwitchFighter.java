package dev.stancefsm.benchmarks;

/** definitions/fighter.yaml as a switch and a table of frame data, with its params as constants. */
final class SwitchFighter extends Fighter {
  private enum Phase {
    NEUTRAL,
    DASH,
    STARTUP,
    ACTIVE,
    RECOVERY,
    STUNNED,
    KNOCKED_OUT
  }

  private enum Attack {
    JAB(4, 2, 8, 4, 1, 1.2),
    CROSS(5, 2, 11, 6, 1, 1.2),
    UPPERCUT(7, 4, 20, 12, 6, 1.2),
    LOW_JAB(3, 2, 7, 3, 1, 1),
    OVERHEAD(14, 2, 12, 11, 2, 1.2),
    KICK(6, 3, 12, 7, 2, 1.5),
    SWEEP(8, 3, 20, 9, 3, 1.7),
    ROUNDHOUSE(11, 3, 16, 13, 5, 1.6),
    DASH_PUNCH(5, 4, 15, 10, 4, 1.2),
    DASH_KICK(7, 6, 18, 12, 5, 1.8),
    FIREBALL(12, 6, 22, 14, 4, 4),
    FLASH_KICK(3, 5, 28, 18, 7, 1.5);

    final int startup;
    final int active;
    final int recovery;
    final double damage;
    final double knockback;
    final double reach;

    Attack(int startup, int active, int recovery, double damage, double knockback, double reach) {
      this.startup = startup;
      this.active = active;
      this.recovery = recovery;
      this.damage = damage;
      this.knockback = knockback;
      this.reach = reach;
    }
  }

  private static final int LONG_AGO = -100;

  private Phase phase;
  private Attack attack;
  private double health;

  /** Ticks, and those of them that were not in a hit-stop. */
  private int now;

  private int clock;

  /** Each timer is the first tick in which it is false: of {@link #now} for this one. */
  private int hitStop;

  /** And of {@link #clock} for these. */
  private int phaseEnds;

  private int doubleTap;
  private int cancelWindow;
  private int punchBuffer;
  private int kickBuffer;
  private int charged;
  private int quarterCircle;

  private int backwardTicks;
  private boolean wasForward;
  private int firstTap;
  private int lastDown;

  /** The last crouch that a diagonal followed. */
  private int circleBegan;

  SwitchFighter() {
    newRound();
  }

  private void newRound() {
    phase = Phase.NEUTRAL;
    health = 100;
    hitStop = doubleTap = cancelWindow = punchBuffer = kickBuffer = charged = quarterCircle = 0;
    firstTap = lastDown = circleBegan = LONG_AGO;
    backwardTicks = 0;
    wasForward = false;
  }

  @Override
  void tick(int input) {
    this.input = input;
    if (has(Bout.NEW_ROUND)) {
      newRound();
    }
    boolean stopped = ++now < hitStop;
    if (!stopped) {
      clock++;
    }
    readControls();
    boolean landed = takeTouch();
    if (landed) {
      hitStop = now + 9;
      cancelWindow = clock + 8;
    }
    int hits = Bout.hits(input);
    if (hits > 0) {
      for (; hits > 0; hits--) {
        takeHit(Bout.damage(input), Bout.knockback(input));
      }
      return;
    }
    if (stopped) {
      return;
    }
    switch (phase) {
      case NEUTRAL -> neutral();
      case DASH -> dash();
      case STARTUP, ACTIVE, RECOVERY -> attacking(landed);
      case STUNNED -> {
        if (clock >= phaseEnds) {
          recover();
        }
      }
      case KNOCKED_OUT -> {}
    }
  }

  private void readControls() {
    boolean forward = has(Bout.FORWARD);
    if (has(Bout.PUNCH)) {
      punchBuffer = clock + 5;
    }
    if (has(Bout.KICK)) {
      kickBuffer = clock + 5;
    }
    backwardTicks = has(Bout.BACKWARD) ? backwardTicks + 1 : 0;
    if (backwardTicks > 40) {
      charged = clock + 8;
    }
    if (has(Bout.DOWN)) {
      if (forward) {
        circleBegan = lastDown;
      } else {
        lastDown = clock;
      }
    } else if (forward && clock - circleBegan <= 10) {
      quarterCircle = clock + 6;
      lastDown = circleBegan = LONG_AGO;
    }
    if (forward && !wasForward) {
      if (clock - firstTap <= 12) {
        doubleTap = clock + 3;
        firstTap = LONG_AGO;
      } else {
        firstTap = clock;
      }
    }
    wasForward = forward;
  }

  private void takeHit(int damage, double knockback) {
    hitStop = now + 9;
    if (health > 0) {
      health -= damage;
      push(knockback);
      change(health > 0 ? Phase.STUNNED : Phase.KNOCKED_OUT, 14 + damage);
    }
  }

  private void neutral() {
    if (trySpecial()) {
      return;
    }
    if (clock < punchBuffer) {
      begin(has(Bout.DOWN) ? Attack.LOW_JAB : has(Bout.FORWARD) ? Attack.OVERHEAD : Attack.JAB);
    } else if (clock < kickBuffer) {
      begin(has(Bout.DOWN) ? Attack.SWEEP : has(Bout.FORWARD) ? Attack.ROUNDHOUSE : Attack.KICK);
    } else if (clock < doubleTap) {
      doubleTap = 0;
      firstTap = LONG_AGO;
      change(Phase.DASH, 12);
      walk(9);
    } else {
      steer();
    }
  }

  private void dash() {
    if (clock < punchBuffer) {
      begin(Attack.DASH_PUNCH);
    } else if (clock < kickBuffer) {
      begin(Attack.DASH_KICK);
    } else if (clock >= phaseEnds) {
      recover();
    } else {
      walk(9);
    }
  }

  private void attacking(boolean landed) {
    if (clock < cancelWindow && tryCancel()) {
      return;
    }
    boolean over = clock >= phaseEnds;
    if (phase == Phase.STARTUP && over) {
      change(Phase.ACTIVE, attack.active);
    } else if (phase == Phase.ACTIVE && (over || landed)) {
      change(Phase.RECOVERY, attack.recovery);
    } else if (over) {
      recover();
    }
    if (phase == Phase.ACTIVE) {
      strike(attack.damage, attack.knockback, attack.reach);
    }
  }

  private boolean tryCancel() {
    if (attack != Attack.FIREBALL && attack != Attack.FLASH_KICK && trySpecial()) {
      return true;
    }
    if (clock < punchBuffer && (attack == Attack.JAB || attack == Attack.CROSS)) {
      begin(attack == Attack.JAB ? Attack.CROSS : Attack.UPPERCUT);
      return true;
    }
    return false;
  }

  private boolean trySpecial() {
    if (clock < punchBuffer && clock < quarterCircle) {
      beginSpecial(Attack.FIREBALL);
      return true;
    }
    if (clock < kickBuffer && clock < charged && has(Bout.FORWARD)) {
      beginSpecial(Attack.FLASH_KICK);
      return true;
    }
    return false;
  }

  private void beginSpecial(Attack special) {
    quarterCircle = charged = 0;
    lastDown = circleBegan = LONG_AGO;
    begin(special);
  }

  private void begin(Attack next) {
    punchBuffer = kickBuffer = cancelWindow = 0;
    attack = next;
    change(Phase.STARTUP, next.startup);
  }

  private void recover() {
    phase = Phase.NEUTRAL;
    steer();
  }

  private void steer() {
    walk(has(Bout.DOWN) ? 0 : has(Bout.FORWARD) ? 3 : has(Bout.BACKWARD) ? -3 : 0);
  }

  private void change(Phase next, int ticks) {
    phase = next;
    phaseEnds = clock + ticks;
  }

  @Override
  double health() {
    return health;
  }

  @Override
  String state() {
    return switch (phase) {
      case STARTUP, ACTIVE, RECOVERY -> attack + " " + phase;
      default -> phase.name();
    };
  }
}
