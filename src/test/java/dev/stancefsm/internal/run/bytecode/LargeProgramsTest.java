package dev.stancefsm.internal.run.bytecode;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import dev.stancefsm.testing.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;

/** Machines that are large in each way: their methods stay small, and they run as interpreted. */
class LargeProgramsTest {
  private static final int JIT_LIMIT = 8_000;
  private static final int TICKS = 150;

  private static final Registry<Game> REGISTRY =
      Registry.<Game>builder()
          .predicate("one_in", List.of(Type.NUMBER), (game, args) -> game.roll(args.asInt(0)) == 0)
          .number("roll", game -> game.roll(9))
          .text("word", game -> "w" + game.roll(3000))
          .switcher("any", game -> "S" + game.roll(3000))
          .action("show", List.of(Type.NUMBER), (game, args) -> game.log.add(args.number(0)))
          .action("say", List.of(Type.TEXT), (game, args) -> game.log.add(args.text(0)))
          .action(
              "many",
              Collections.nCopies(400, Type.NUMBER),
              (game, args) -> game.log.add(args.number(game.roll(400))))
          .action("stumble", game -> game.log.add(1 / game.roll(5)))
          .build();

  static Stream<Arguments> machines() {
    return Stream.of(
        arguments("5,000 states", ring(5_000, "tick: show(roll), ")),
        arguments("50,000 states", ring(50_000, "")),
        arguments(
            "4,000 transitions",
            "states:\n  B: {transitions: {to: A}}\n  A:\n    transitions:\n"
                + join(4000, "", i -> "    - {to: B, when: one_in(3000), do: show(" + i + ")}\n")),
        arguments(
            "an instant state with 1,000 transitions",
            "states:\n  B: {transitions: {to: A}}\n  A:\n    instant: true\n    transitions:\n"
                + join(1000, "", i -> "    - {to: B, when: one_in(900), do: show(" + i + ")}\n")),
        arguments(
            "a switcher with 3,000 targets",
            "transitions:\n  via: any\n  to: ["
                + join(3000, ", ", i -> "S" + i)
                + "]\nstates:\n"
                + join(3000, "", i -> "  S" + i + ":\n")),
        arguments(
            "a long condition",
            when(join(3000, " or ", i -> "word == 'w" + i + "' and not roll > 7"))),
        arguments("a deep condition", when(nest(11, "one_in(2)", " != ", " or "))),
        arguments("a deep sum", tick("show(" + nest(12, "roll", " + ", " - ") + ")")),
        arguments(
            "a tall sum",
            tick("show(" + "clamp(roll, ".repeat(190) + "2" + ", 7)".repeat(190) + ")")),
        arguments("400 arguments", tick("many(" + join(400, ", ", i -> "roll + " + i) + ")")),
        arguments("a long text", tick("say('" + "x".repeat(70_000) + "')\n      - say(word)")),
        arguments(
            "5,000 actions, of which some throw",
            tick(join(5000, "\n      - ", i -> i % 700 == 0 ? "stumble" : "show(" + i + ")"))),
        arguments(
            "5,000 timers",
            "timers:\n"
                + join(5000, "", i -> "  t" + i + ": {start: one_in(50), lasts: roll}\n")
                + when("t4999")),
        arguments(
            "1,500 layers",
            "layers:\n"
                + join(
                    1500,
                    "",
                    i ->
                        "  L"
                            + i
                            + ": {states: {A: {transitions: {to: B, when: one_in(90)}}, B: }}\n")));
  }

  private static String ring(int states, String keys) {
    return "states:\n"
        + join(
            states,
            "",
            i -> "  S" + i + ": {" + keys + "transitions: {to: S" + (i + 337) % states + "}}\n");
  }

  private static String when(String condition) {
    return "states:\n  B: {transitions: {to: A}}\n  A:\n    transitions:\n      to: B\n      when: "
        + condition;
  }

  private static String tick(String actions) {
    return "states:\n  A:\n    tick:\n      - " + actions;
  }

  private static String nest(int levels, String leaf, String operator, String other) {
    String half = levels == 1 ? leaf : nest(levels - 1, leaf, other, operator);
    return "(" + half + operator + half + ")";
  }

  private static String join(int count, String between, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(between));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("machines")
  void keepsMethodsSmallAndAgreesWithTheInterpreter(String name, String yaml) throws Exception {
    Executable executable =
        Instance.of(
                Definition.<Game>loader(REGISTRY)
                    .backend(Backend.INTERPRETER)
                    .load("m.yaml", Texts.files(Map.of("m.yaml", yaml)))
                    .create(null))
            .executable();
    Program program =
        new Lowering(executable.model(), executable.layout(), false).play(false).program();
    List<Integer> lengths = new ArrayList<>();
    Runner generated =
        new Generator(program, executable.linkage()) {
          @Override
          GeneratedClass define(byte[] bytes, Object[] constants)
              throws ReflectiveOperationException {
            lengths.addAll(methodLengths(new ClassReader(bytes)));
            return super.define(bytes, constants);
          }
        }.run();
    assertTrue(Collections.max(lengths) < JIT_LIMIT, name + ": " + Collections.max(lengths));

    Game expected = new Game(executable, program);
    Game actual = new Game(executable, program);
    expected.play(new Interpreter(program, executable.linkage()));
    actual.play(generated);
    assertTrue(expected.log.size() > 20);
    assertEquals(expected.log, actual.log);
    assertArrayEquals(expected.slots, actual.slots);
  }

  /** Reads the length of each method's code from a class with no interfaces. */
  private static List<Integer> methodLengths(ClassReader file) {
    List<Integer> lengths = new ArrayList<>();
    char[] buffer = new char[file.getMaxStringLength()];
    int at = file.header + 8;
    for (int fieldsThenMethods = 0; fieldsThenMethods < 2; fieldsThenMethods++) {
      int members = file.readUnsignedShort(at);
      at += 2;
      for (; members > 0; members--) {
        int attributes = file.readUnsignedShort(at + 6);
        at += 8;
        for (; attributes > 0; attributes--) {
          if (file.readUTF8(at, buffer).equals("Code")) {
            lengths.add(file.readInt(at + 10));
          }
          at += 6 + file.readInt(at + 2);
        }
      }
    }
    return lengths;
  }

  /** The context and the host in one. Each call draws, so one call more or less shows. */
  private static final class Game extends Host {
    final List<Object> log = new ArrayList<>();
    final long[] slots;
    private final Random dice = new Random(1);

    Game(Executable executable, Program program) {
      slots = Arrays.copyOf(executable.layout().initialSlots(), program.slots());
      arguments = executable.linkage().arguments().get().over(slots, program.texts());
      observed = true;
    }

    int roll(int sides) {
      return dice.nextInt(sides);
    }

    void play(Runner runner) {
      runner.start(slots, this, this);
      for (int tick = 0; tick < TICKS; tick++) {
        try {
          runner.tick(slots, this, this);
        } catch (Fault fault) {
          log.add(fault.site().position().line());
        }
      }
      log.add(dice.nextLong());
    }

    @Override
    public void signal(int event, int subject, int detail) {
      log.add(List.of(event, subject, detail));
    }

    @Override
    public String text(String param) {
      throw new AssertionError("the params are constants");
    }

    @Override
    public void watch(int note, Value value) {
      throw new AssertionError("nothing is watched");
    }
  }
}
