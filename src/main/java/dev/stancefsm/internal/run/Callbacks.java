package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** Callbacks that stand in for a game's, or stand in front of them. */
final class Callbacks {
  private Callbacks() {}

  /** Links a machine to a context that is an {@link Answers}. */
  static Linkage toAnswers(Model machine) {
    List<Linkage.Callback> callbacks = new ArrayList<>();
    for (Signature name : machine.gameNames()) {
      Object function =
          switch (name.kind()) {
            case PREDICATE ->
                (BiPredicate<Answers, Arguments>)
                    (game, args) -> game.answer(name, args.values()).isTrue();
            case NUMBER ->
                (ToDoubleBiFunction<Answers, Arguments>)
                    (game, args) -> game.answer(name, args.values()).number();
            case TEXT ->
                (BiFunction<Answers, Arguments, String>)
                    (game, args) -> game.answer(name, args.values()).text();
            case SWITCHER ->
                (BiFunction<Answers, Arguments, String>)
                    (game, args) -> game.pick(name, args.values(), args.site().choices());
            case ACTION, SENSOR ->
                (BiConsumer<Answers, Arguments>) (game, args) -> game.act(name, args.values());
          };
      callbacks.add(new Linkage.Callback(function, true));
    }
    return new Linkage(List.copyOf(callbacks), Arguments::new);
  }

  /** Returns a runner that shows probes each call into the game, but leaves frames to another. */
  static Runner tapped(Program program, Model machine, Linkage linkage, Runner untapped) {
    List<Linkage.Callback> callbacks = new ArrayList<>();
    for (Signature name : machine.gameNames()) {
      callbacks.add(
          new Linkage.Callback(tap(name, linkage.callbacks().get(callbacks.size())), true));
    }
    Runner tapped =
        new Interpreter(program, new Linkage(List.copyOf(callbacks), linkage.arguments()));
    // A tap needs the probes as well as the game's context, so it is given the machine.
    return new Runner() {
      @Override
      public void start(long[] slots, Object context, Host host) {
        tapped.start(slots, host, host);
      }

      @Override
      public void tick(long[] slots, Object context, Host host) {
        tapped.tick(slots, host, host);
      }

      @Override
      public void frame(long[] slots, Object context, Host host) {
        untapped.frame(slots, context, host);
      }
    };
  }

  @SuppressWarnings("unchecked") // A callback's form follows from its kind: see Linkage.Callback.
  private static Object tap(Signature name, Linkage.Callback callback) {
    Object real = callback.function();
    boolean both = callback.takesArguments();
    return switch (name.kind()) {
      case PREDICATE ->
          (BiPredicate<MachineCore, Arguments>)
              (machine, args) -> {
                boolean answer =
                    both
                        ? ((BiPredicate<Object, Object>) real).test(machine.context, args)
                        : ((Predicate<Object>) real).test(machine.context);
                Instance.of(machine).called(name, args, answer ? 1 : 0, "");
                return answer;
              };
      case NUMBER ->
          (ToDoubleBiFunction<MachineCore, Arguments>)
              (machine, args) -> {
                double answer =
                    both
                        ? ((ToDoubleBiFunction<Object, Object>) real)
                            .applyAsDouble(machine.context, args)
                        : ((ToDoubleFunction<Object>) real).applyAsDouble(machine.context);
                Instance.of(machine).called(name, args, answer, "");
                return answer;
              };
      case TEXT, SWITCHER ->
          (BiFunction<MachineCore, Arguments, String>)
              (machine, args) -> {
                String answer =
                    Site.text(
                        both
                            ? ((BiFunction<Object, Object, Object>) real)
                                .apply(machine.context, args)
                            : ((Function<Object, Object>) real).apply(machine.context));
                Instance.of(machine).called(name, args, 0, answer);
                return answer;
              };
      case ACTION, SENSOR ->
          (BiConsumer<MachineCore, Arguments>)
              (machine, args) -> {
                if (both) {
                  ((BiConsumer<Object, Object>) real).accept(machine.context, args);
                } else {
                  ((Consumer<Object>) real).accept(machine.context);
                }
                Instance.of(machine).called(name, args, 0, "");
              };
    };
  }
}
