package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.run.BackendChoice;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import dev.stancefsm.testing.Texts;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The two back ends, side by side on random machines. */
class BackendsAgreeTest {
  private static final int TICKS = 60;

  private static Definition<RandomGame> load(long seed, Backend backend) {
    Definition<RandomGame> definition =
        Definition.<RandomGame>loader(RandomGame.REGISTRY)
            .backend(backend)
            .load("m.yaml", Texts.files(Map.of("m.yaml", RandomMachine.yaml(seed))));
    assertEquals(backend, definition.backend());
    return definition;
  }

  @Property(tries = 120, seed = "1")
  void inActionsAndChecksumsAlsoWhenAMachineMovesBetweenThem(@ForAll long seed) {
    List<Definition<RandomGame>> both =
        List.of(load(seed, Backend.INTERPRETER), load(seed, Backend.BYTECODE));
    StateMachine<RandomGame> interpreted = both.get(0).start(new RandomGame(seed));
    StateMachine<RandomGame> generated = both.get(1).start(new RandomGame(seed));
    StateMachine<RandomGame> mover = both.get(0).start(new RandomGame(seed));
    Snapshot snapshot = both.get(0).newSnapshot();
    for (int tick = 1; tick <= TICKS; tick++) {
      if (tick % 10 == 0) {
        assertEquals(List.of(), mover.migrate(both.get(tick / 10 % 2)));
      } else if (tick % 10 == 5) {
        mover.saveTo(snapshot);
        mover = both.get(1 - tick / 10 % 2).create(mover.context());
        mover.restore(snapshot);
      }
      List<StateMachine<RandomGame>> all = List.of(interpreted, generated, mover);
      for (StateMachine<RandomGame> machine : all) {
        machine.context().tick(machine);
        machine.frame(0.01, 0.5);
        assertEquals(interpreted.context().log, machine.context().log);
        assertEquals(interpreted.checksum(), machine.checksum());
      }
      all.forEach(machine -> machine.context().log.clear());
    }
  }

  @Property(tries = 120, seed = "2")
  void inWhereTheyBlameGameCodeThatThrows(@ForAll long seed) {
    Executable loaded = load(seed, Backend.INTERPRETER).executable();
    List<String> interpreted = failures(loaded, BackendChoice.INTERPRETER, seed);
    assertEquals(interpreted, failures(loaded, BackendChoice.BYTECODE, seed));
    assertTrue(interpreted.size() > 1);
  }

  @Example
  void withJavaOnComparisonsAtTheEdgesOfDoubles() {
    double[] edges = {
      0,
      -0.0,
      Double.MIN_VALUE,
      1,
      Math.nextUp(1.0),
      -Double.MAX_VALUE,
      Double.MAX_VALUE,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY,
      Double.NaN
    };
    List<String> literals =
        List.of("0", "-0", "1", "1.7976931348623157e308", "1 / 0", "-1 / 0", "0 / 0");
    double[] values = {
      0, -0.0, 1, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };
    StringBuilder yaml = new StringBuilder("vars: {x: 0}\nstates: {A: }\ntick:\n");
    List<Boolean> expected = new ArrayList<>();
    for (Relation relation : Relation.values()) {
      for (String literal : literals) {
        yaml.append("  - note(x " + relation.symbol() + " " + literal + ")\n");
        yaml.append("  - note(not x " + relation.symbol() + " " + literal + ")\n");
      }
    }
    for (double x : edges) {
      for (Relation relation : Relation.values()) {
        for (double value : values) {
          expected.addAll(List.of(relation.holds(x, value), !relation.holds(x, value)));
        }
      }
    }
    Registry<List<Boolean>> registry =
        Registry.<List<Boolean>>builder()
            .action("note", List.of(Type.BOOLEAN), (notes, args) -> notes.add(args.bool(0)))
            .build();
    for (Backend backend : List.of(Backend.INTERPRETER, Backend.BYTECODE)) {
      StateMachine<List<Boolean>> machine =
          Definition.<List<Boolean>>loader(registry)
              .backend(backend)
              .load("m.yaml", Texts.files(Map.of("m.yaml", yaml.toString())))
              .start(new ArrayList<>());
      for (double x : edges) {
        machine.set("x", x);
        machine.tick();
      }
      assertEquals(expected, machine.context(), backend.name());
    }
  }

  /** Plays a game whose every callback throws now and then, and resets after each failure. */
  private static List<String> failures(Executable loaded, BackendChoice backend, long seed) {
    Random dice = new Random(seed);
    List<Linkage.Callback> callbacks = new ArrayList<>();
    for (Linkage.Callback real : loaded.linkage().callbacks()) {
      InvocationHandler shaky =
          (proxy, method, arguments) -> {
            if (dice.nextInt(40) == 0) {
              throw dice.nextBoolean() ? new IllegalStateException("no") : new AssertionError("no");
            }
            Object answer = method.invoke(real.function(), arguments);
            return answer instanceof String && dice.nextInt(10) == 0
                ? (dice.nextBoolean() ? null : "Nowhere")
                : answer;
          };
      Class<?> type = real.function().getClass();
      callbacks.add(
          new Linkage.Callback(
              Proxy.newProxyInstance(type.getClassLoader(), type.getInterfaces(), shaky),
              real.takesArguments()));
    }
    Linkage linkage = new Linkage(callbacks, loaded.linkage().arguments());
    RandomGame game = new RandomGame(seed);
    Instance machine =
        new Instance(new Executable(loaded.model(), linkage, null, backend, null) {}, game);
    List<String> failures = new ArrayList<>();
    for (int tick = 1; tick <= 3 * TICKS; tick++) {
      try {
        game.begin(tick);
        if (machine.isBroken()) {
          machine.reset();
        }
        machine.send(tick % RandomMachine.TRIGGERS.size());
        machine.tick();
        machine.frame(0.01, 0.5);
      } catch (Failure failure) {
        assertTrue(failure.position().line() > 0);
        failures.add(failure.position().column() + " " + failure.getMessage() + game.log);
        game.log.clear();
      }
    }
    return failures;
  }
}
