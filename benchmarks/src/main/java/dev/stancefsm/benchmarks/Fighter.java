package dev.stancefsm.benchmarks;

import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import java.util.Arrays;
import java.util.List;

/** The game's side of the fighter. Every action leaves a mark on the checksum. */
abstract class Fighter extends Entity {
  int input;
  private double x;
  private double dealt;
  private boolean touched;

  final boolean has(int bit) {
    return (input & bit) != 0;
  }

  /** Returns whether the last tick's strike touched, and forgets it. */
  final boolean takeTouch() {
    boolean was = touched;
    touched = false;
    return was;
  }

  final void walk(double speed) {
    x += speed * (1.0 / 60);
  }

  final void push(double speed) {
    x -= speed;
  }

  final void strike(double damage, double knockback, double reach) {
    dealt += damage + knockback / 8 + reach;
    touched = has(Bout.IN_REACH);
  }

  abstract double health();

  @Override
  final short[] tape() {
    return Bout.INPUTS;
  }

  @Override
  final long checksum() {
    return Arrays.hashCode(new double[] {x, dealt, health()});
  }

  static Registry<Fighter> registry() {
    List<Type> number = List.of(Type.NUMBER);
    return Registry.<Fighter>builder()
        .predicate("forward", fighter -> fighter.has(Bout.FORWARD))
        .predicate("backward", fighter -> fighter.has(Bout.BACKWARD))
        .predicate("down", fighter -> fighter.has(Bout.DOWN))
        .action("walk", number, (fighter, args) -> fighter.walk(args.number(0)))
        .action("push", number, (fighter, args) -> fighter.push(args.number(0)))
        .action(
            "strike",
            List.of(Type.NUMBER, Type.NUMBER, Type.NUMBER),
            (fighter, args) -> fighter.strike(args.number(0), args.number(1), args.number(2)))
        .build();
  }
}
