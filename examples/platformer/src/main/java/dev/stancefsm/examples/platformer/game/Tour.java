package dev.stancefsm.examples.platformer.game;

import static dev.stancefsm.examples.platformer.game.Button.CANCEL;
import static dev.stancefsm.examples.platformer.game.Button.CONFIRM;
import static dev.stancefsm.examples.platformer.game.Button.FIRE;
import static dev.stancefsm.examples.platformer.game.Button.FOCUS;
import static dev.stancefsm.examples.platformer.game.Button.JUMP;
import static dev.stancefsm.examples.platformer.game.Button.LEFT;
import static dev.stancefsm.examples.platformer.game.Button.OPTIONS;
import static dev.stancefsm.examples.platformer.game.Button.RELOAD;
import static dev.stancefsm.examples.platformer.game.Button.RIGHT;
import static dev.stancefsm.examples.platformer.game.Button.SLASH;
import static dev.stancefsm.examples.platformer.game.Button.SLIDE;
import static dev.stancefsm.examples.platformer.game.Button.USE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Scripted key presses that take the hero through the whole scene, by way of the real physics. */
public final class Tour {
  /** Buttons that stay down until something has come about. */
  private record Step(Function<World, Set<Button>> held, Predicate<World> done, int leastTicks) {}

  /** A step that takes longer than this is stuck, as it may be after the definition is retuned. */
  private static final int PATIENCE = 8 * World.TICK_RATE;

  private final List<Step> steps = new ArrayList<>();
  private int current;
  private int ticksInStep;

  public Tour() {
    // Look at the options, start, and pause in the middle of the cutscene.
    tap(OPTIONS, CANCEL, CONFIRM, CANCEL, CANCEL);
    holdUntil(world -> world.flow.machine.isIn("Playing"));
    hold(20);
    // Turn at speed, twice.
    holdUntil(past(10), RIGHT);
    hold(30, LEFT);
    // Run off the edge, and jump three ticks late.
    holdUntil(in(Hero.Action.FALLING), RIGHT);
    hold(2, RIGHT);
    hold(20, RIGHT, JUMP);
    holdUntil(in(Hero.Action.WALK), RIGHT, JUMP);
    // Hop up the steps, pressing each time before the feet are down.
    holdUntil(past(25.2), RIGHT);
    for (int hop = 0; hop < 3; hop++) {
      hold(2, RIGHT, JUMP);
      holdUntil(in(Hero.Action.FALLING), RIGHT);
      hold(5, RIGHT);
      if (hop < 2) {
        holdUntil(in(Hero.Action.JUMPING), RIGHT, JUMP);
      }
    }
    // Bump the ceiling, then cross the hill.
    holdUntil(past(38), RIGHT);
    hold(20, RIGHT, JUMP);
    holdUntil(past(60.5), RIGHT);
    // Two ledges: catch each, hang, and jump up.
    for (int ledge = 0; ledge < 2; ledge++) {
      holdUntil(in(Hero.Action.EDGE_HOLD), RIGHT, JUMP);
      hold(25, RIGHT);
      hold(3, RIGHT, JUMP);
      holdUntil(in(Hero.Action.WALK), RIGHT);
      holdUntil(past(ledge == 0 ? 66 : 74.5), RIGHT);
    }
    // One slide all the way down, and another through the tunnel.
    holdUntil(in(Hero.Action.SLIDE), SLIDE);
    holdUntil(in(Hero.Action.IDLE));
    hold(25, RIGHT);
    hold(10, RIGHT, SLIDE);
    holdUntil(past(119), RIGHT);
    hold(45, USE);
    // The first guard calls the second. Take a lunge, and answer both with the sword.
    holdUntil(world -> world.guards.get(0).machine.isTagged("hostile"), RIGHT);
    holdUntil(world -> world.guards.get(0).machine.isIn("Recover"));
    fence(world -> world.guards.get(0), 0);
    fence(world -> world.guards.get(1), 0);

    // Try the gun and reload it, then vault an arrow in bullet time.
    shoot(1);
    holdUntil(world -> world.archer.machine.isIn("WindUp"), RIGHT, RELOAD);
    holdUntil(world -> world.archer.machine.isIn("Recover"));
    hold(2, FOCUS);
    hold(20, RIGHT);
    hold(25, RIGHT, JUMP);
    holdUntil(world -> world.archer.body.x - world.hero.body.x < 2.5, RIGHT);
    holdUntil(world -> world.archer.machine.isIn("Retreat"));
    shoot(2);

    // Dash to the boss. Let it attack in each phase, and pause once in the thick of it.
    holdUntil(past(158), RIGHT);
    hold(20);
    hold(3, RIGHT);
    hold(3);
    holdUntil(world -> world.boss.machine.isTagged("hostile"), RIGHT);
    for (int health = 8; health >= 0; health -= 4) {
      holdUntil(world -> world.boss.doing().name().equals("Strike"));
      if (health == 4) {
        tap(CANCEL, CONFIRM);
      }
      fence(world -> world.boss, health);
    }
    hold(50);
  }

  /** Presses and releases for the coming tick. Returns false once the tour is over or stuck. */
  public boolean play(Session session) {
    while (!isOver()
        && ticksInStep >= steps.get(current).leastTicks()
        && steps.get(current).done().test(session.world())) {
      current++;
      ticksInStep = 0;
    }
    if (isOver() || ticksInStep++ > PATIENCE) {
      return false;
    }
    Set<Button> held = steps.get(current).held().apply(session.world());
    for (Button button : Button.values()) {
      session.hold(button, held.contains(button));
    }
    return true;
  }

  /** Returns whether every step was played. */
  public boolean isOver() {
    return current == steps.size();
  }

  private void tap(Button... buttons) {
    for (Button button : buttons) {
      hold(2, button);
      hold(30);
    }
  }

  /** Walks up to an enemy and slashes, until it is down to so much health. */
  private void fence(Function<World, Enemy> foe, int health) {
    Function<World, Set<Button>> keys =
        world -> {
          double gap = foe.apply(world).body.x - world.hero.body.x;
          if (gap * world.hero.body.facing < 0 || Math.abs(gap) > 2) {
            return Set.of(gap > 0 ? RIGHT : LEFT);
          }
          return world.tick() % 6 == 0 ? Set.of(SLASH) : Set.of();
        };
    steps.add(new Step(keys, world -> foe.apply(world).health() <= health, 1));
  }

  private void shoot(int times) {
    for (int i = 0; i < times; i++) {
      hold(2, FIRE);
      hold(16);
    }
  }

  private void hold(int ticks, Button... buttons) {
    steps.add(new Step(world -> Set.of(buttons), world -> true, ticks));
  }

  private void holdUntil(Predicate<World> done, Button... buttons) {
    steps.add(new Step(world -> Set.of(buttons), done, 1));
  }

  private static Predicate<World> past(double x) {
    return world -> world.hero.body.x > x;
  }

  private static Predicate<World> in(Hero.Action action) {
    return world -> world.hero.action() == action;
  }
}
