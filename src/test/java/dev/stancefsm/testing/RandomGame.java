package dev.stancefsm.testing;

import dev.stancefsm.Registry;
import dev.stancefsm.Send;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A game for {@link RandomMachine}. Its answers follow from its seed, the tick and how many actions
 * and sensors have run in it, so they change as often as the rules allow and no more.
 */
public final class RandomGame {
  public static final Registry<RandomGame> REGISTRY = registry();

  /** A send with a delay in seconds and, if it is a hit, with its first fields. */
  record Message(String trigger, List<Value> fields, double delay) {
    void sendTo(StateMachine<?> machine) {
      Send send = machine.prepare(trigger);
      if (!fields.isEmpty()) {
        send.with("damage", fields.get(0).number());
      }
      if (fields.size() > 1) {
        send.with("kind", fields.get(2).text()).with("heavy", fields.get(1).isTrue());
      }
      (delay == 0 ? send : send.after(delay)).send();
    }
  }

  /** Each action and sensor run, such as {@code say('enter S1')}. */
  public final List<String> log = new ArrayList<>();

  private final long seed;
  private long tick;
  private int calls;

  public RandomGame(long seed) {
    this.seed = seed;
  }

  /**
   * Sends the next tick's triggers and, to a machine that has fields, its messages. Then runs it.
   */
  public void tick(StateMachine<RandomGame> machine) {
    begin(machine.tickCount() + 1).forEach(machine::send);
    if (!Instance.of(machine).model().fields().isEmpty()) {
      cancelled().forEach(machine::cancel);
      messages().forEach(message -> message.sendTo(machine));
    }
    machine.tick();
  }

  /** Moves to a tick, and returns the triggers to send before it. */
  public List<String> begin(long number) {
    tick = number;
    calls = 0;
    return RandomMachine.TRIGGERS.stream().filter(trigger -> roll(trigger, 4) == 0).toList();
  }

  /** Returns the triggers whose waiting sends are dropped, after those of {@link #begin}. */
  List<String> cancelled() {
    return Stream.of("hit", "t1", "t2")
        .filter(trigger -> roll("cancel " + trigger, 20) == 0)
        .toList();
  }

  /** Returns what is sent after that. */
  List<Message> messages() {
    List<Message> messages = new ArrayList<>();
    for (int i = 0; roll("more " + i, 5) < 2; i++) {
      String trigger = List.of("hit", "hit", "hit", "t0", "t1", "t2").get(roll("trigger " + i, 6));
      List<Value> fields =
          List.of(
              Value.of((double) roll("damage " + i, 4)),
              Value.of(roll("heavy " + i, 2) == 0),
              Value.of(roll("kind " + i, 2) == 0 ? "grass" : "slippery"));
      int given = trigger.equals("hit") ? List.of(0, 1, 3).get(roll("given " + i, 3)) : 0;
      double delay = List.of(0.0, 0.0, 0.0, 0.001, 0.05, 0.1).get(roll("delay " + i, 6));
      messages.add(new Message(trigger, fields.subList(0, given), delay));
    }
    return messages;
  }

  /** Answers a predicate, value or switcher. */
  public Value answer(String name, List<Value> arguments) {
    int roll = roll(name + arguments, 4);
    return switch (name) {
      case "p0", "p1", "p2", "p3", "near" -> Value.of(roll < 2);
      case "surface" -> Value.of(roll < 2 ? "grass" : "slippery");
      case "either" -> arguments.get(roll % 2);
      default -> Value.of((double) roll);
    };
  }

  /** Takes note of an action or a sensor run. */
  public void act(String name, List<Value> arguments) {
    calls++;
    log.add(name + arguments.toString().replace('[', '(').replace(']', ')'));
  }

  private int roll(String what, int sides) {
    return Math.floorMod(
        SplitMix.fold(SplitMix.fold(SplitMix.fold(seed, tick), calls), what), sides);
  }

  private static Registry<RandomGame> registry() {
    Registry.Builder<RandomGame> builder = Registry.builder();
    for (String name : List.of("s0", "s1")) {
      builder.sensor(name, game -> game.act(name, List.of()));
    }
    for (String name : List.of("p0", "p1", "p2", "p3")) {
      builder.predicate(name, game -> game.answer(name, List.of()).isTrue());
    }
    return builder
        .needs("s0", "s1")
        .number("n0", game -> game.answer("n0", List.of()).number())
        .number("n1", game -> game.answer("n1", List.of()).number())
        .needs("s1")
        .text("surface", game -> game.answer("surface", List.of()).text())
        .predicate(
            "near",
            List.of(Type.NUMBER),
            (game, args) -> game.answer("near", List.of(Value.of(args.number(0)))).isTrue())
        .needs("s0")
        .number(
            "gap",
            List.of(Type.NUMBER, Type.NUMBER),
            (game, args) ->
                game.answer("gap", List.of(Value.of(args.number(0)), Value.of(args.number(1))))
                    .number())
        .switcher(
            "either",
            List.of(Type.TEXT, Type.TEXT),
            (game, args) ->
                game.answer("either", List.of(Value.of(args.text(0)), Value.of(args.text(1))))
                    .text())
        .action("poke", game -> game.act("poke", List.of()))
        .action(
            "say",
            List.of(Type.TEXT),
            (game, args) -> game.act("say", List.of(Value.of(args.text(0)))))
        .action(
            "show",
            List.of(Type.NUMBER),
            (game, args) -> game.act("show", List.of(Value.of(args.number(0)))))
        .action(
            "mix",
            List.of(Type.BOOLEAN, Type.NUMBER, Type.TEXT),
            (game, args) ->
                game.act(
                    "mix",
                    List.of(
                        Value.of(args.bool(0)), Value.of(args.number(1)), Value.of(args.text(2)))))
        .build();
  }
}
