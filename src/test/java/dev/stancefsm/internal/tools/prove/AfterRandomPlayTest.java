package dev.stancefsm.internal.tools.prove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.play.scenario.LastTick;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever random play comes to, the prover must never call impossible, nor need longer for it. */
class AfterRandomPlayTest {
  private static final Effort SMALL =
      new Effort(Long.getLong("steps", 1_500_000), 1 << 20, percent -> {});

  private final Map<Verdict.Outcome, Integer> counts = new HashMap<>();

  @Test
  void inRandomMachinesOfTheWholeFormat() {
    int machines = Integer.getInteger("machines", 20);
    // These are far denser than a real machine, so only the smaller ones are within a quick effort.
    LongStream.iterate(0, seed -> seed + 1)
        .filter(seed -> !RandomMachine.yaml(seed).contains("S5:"))
        .limit(machines)
        .forEach(seed -> check(RandomMachine.yaml(seed), seed));
    assertTrue(counts.get(Verdict.Outcome.HOLDS) > machines, counts::toString);
  }

  @ParameterizedTest
  @ValueSource(strings = {"character-controller", "adventurer", "sword", "weapon", "game-flow"})
  void inAShippedMachine(String name) throws Exception {
    check(Files.readString(Path.of("definitions", name + ".yaml")), 1);
    assertTrue(counts.containsKey(Verdict.Outcome.HOLDS), counts::toString);
  }

  private void check(String yaml, long seed) {
    Model model =
        Compiler.compile(
                "a.yaml", name -> new ByteArrayInputStream(yaml.getBytes(UTF_8)), Map.of(), null)
            .model();
    if (model == null) {
      return;
    }
    Executable executable = Executable.withoutGame(model);
    Assumptions usual = Assumptions.byDefault(model);
    Assumptions assumed =
        new Assumptions(List.of(), Map.of(), 1, model.triggers(), usual.steady(), usual.written());
    RandomGame game = new RandomGame(seed);
    Instance machine = new Instance(executable, answers(game));
    LastTick last = new LastTick();
    machine.attach(last);
    machine.seed(seed);
    machine.start();
    Prover prover = new Prover(SMALL);
    Random random = new Random(seed);
    for (int tick = 1; tick <= 12; tick++) {
      game.begin(tick);
      int trigger = random.nextInt(2 * model.triggers().size());
      if (trigger < model.triggers().size()) {
        TickEvent.Sent.of(model.triggers().get(trigger), 1, List.of()).giveTo(machine);
      }
      machine.tick();
      if (tick == 2 || tick == 5 || tick == 12) {
        Rule rule =
            new Rule(
                "",
                model.root().position(),
                executable,
                assumed,
                Rule.Kind.CAN_HAPPEN,
                situation(machine, last, random),
                null,
                null,
                Ticks.FOREVER,
                null);
        Verdict verdict = prover.prove(rule);
        counts.merge(verdict.outcome(), 1, Integer::sum);
        assertNotEquals(Verdict.Outcome.BROKEN, verdict.outcome(), () -> rule.text() + "\n" + yaml);
        assertTrue(
            verdict.play() == null || verdict.play().lastTick() <= tick,
            () -> rule.text() + "\n" + yaml);
      }
    }
  }

  /**
   * Returns a condition on the active states, and on some of the rest of a machine as it stands.
   */
  private static Expr situation(Instance machine, LastTick last, Random random) {
    Model model = machine.model();
    List<Expr> parts = new ArrayList<>();
    model.vars().stream().map(VarDef::reference).forEach(parts::add);
    machine
        .layout()
        .cells(Cell.Kind.TIMER)
        .forEach(timer -> parts.add(new Expr.TimerRef(timer.index(), timer.name())));
    model
        .states()
        .forEach(
            state ->
                parts.add(
                    new Expr.Happened(Expr.Happened.Kind.ENTERED, state.path(), state.path())));
    parts.removeIf(
        part -> random.nextBoolean() || Double.isNaN(last.valueOf(part, machine).number()));
    machine.activeStates().forEach(state -> parts.add(new Expr.In(state, state.path())));
    parts.replaceAll(
        part ->
            new Expr.Compare(
                Relation.EQUAL,
                part,
                new Expr.Literal(
                    last.valueOf(part, machine), last.valueOf(part, machine).toString())));
    return new Expr.Logic(true, parts);
  }

  private static Answers answers(RandomGame game) {
    return new Answers() {
      @Override
      public Value answer(Signature name, List<Value> arguments) {
        Value any = game.answer(name.name(), arguments);
        return any.type() == name.type()
            ? any
            : name.type() == ValueType.BOOLEAN
                ? Value.of(any.number() < 2)
                : new Value(name.type(), any.number(), "");
      }

      @Override
      public String pick(Signature name, List<Value> arguments, List<String> choices) {
        return choices.get((int) game.answer("pick", arguments).number() % choices.size());
      }

      @Override
      public void act(Signature name, List<Value> arguments) {
        game.act(name.name(), arguments);
      }
    };
  }
}
