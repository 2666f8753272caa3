package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.play.scenario.Cue;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.scenario.TickInputs;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a play was given, from which it can be played again on an edited machine. Ticks count
 * from its start, which is 0.
 */
final class InputLog {
  /**
   * One input, which is given just before a tick.
   *
   * @param lane the trigger, answer, var or param that it is about
   */
  record Given(
      int id,
      long tick,
      String lane,
      String words,
      boolean isAnswer,
      BiConsumer<Instance, Switches> effect) {}

  long seed;
  @Nullable Saved load;

  /** The last tick that has been played. */
  long length;

  /** In the order of their ticks. */
  private final List<Given> inputs = new ArrayList<>();

  /** What changes in the middle of ticks, from one tick until the next that has an entry. */
  private final Map<Long, Map<Cue, List<Input>>> cues = new HashMap<>();

  private int ids;

  static InputLog of(Script script) {
    InputLog tape = new InputLog();
    tape.seed = script.seed();
    tape.length = script.lastTick();
    for (int tick = 0; tick <= script.lastTick(); tick++) {
      tape.add(tick, script.ticks().get(tick));
    }
    return tape;
  }

  /** Takes a scenario, as far as the first step that fails. */
  static InputLog of(Scenario scenario) {
    InputLog tape = new InputLog();
    tape.seed = scenario.seed();
    tape.load = scenario.load();
    Play.all(
        scenario,
        List.of(),
        new Timeline(1, Probe.Depth.STATES),
        (step, ticks) -> {
          long tick = tape.cues.isEmpty() ? 0 : tape.length + 1;
          tape.add(tick, step.inputs());
          if (step.stop()) {
            tape.add(tape.length + 1, "stop", "stop", false, (machine, game) -> machine.stop());
          }
          tape.length += ticks;
        });
    return tape;
  }

  private void add(long tick, TickInputs given) {
    List<String> words = given.words();
    for (int i = 0; i < given.before().size(); i++) {
      Input input = given.before().get(i);
      String lane =
          input instanceof TickEvent.AnswerSet answer
              ? answer.name().name()
              : input instanceof TickEvent.Sent send ? send.trigger() : "others";
      add(
          tick,
          lane,
          words.get(i),
          input instanceof TickEvent.AnswerSet,
          (machine, game) -> input.giveTo(machine));
    }
    cues.put(tick, given.during());
  }

  Given add(
      long tick,
      String lane,
      String words,
      boolean isAnswer,
      BiConsumer<Instance, Switches> effect) {
    Given given = new Given(++ids, tick, lane, words, isAnswer, effect);
    inputs.add(given);
    inputs.sort(Comparator.comparingLong(Given::tick));
    return given;
  }

  void removeAnswer(long tick, String lane) {
    inputs.removeIf(old -> old.isAnswer && old.tick == tick && old.lane.equals(lane));
  }

  List<Given> inputs() {
    return List.copyOf(inputs);
  }

  /** Moves an input to another tick, or removes it for a negative one. */
  void move(int id, long tick) throws Declined {
    Given old =
        inputs.stream()
            .filter(each -> each.id == id)
            .findFirst()
            .orElseThrow(() -> new Declined("That input is gone."));
    inputs.remove(old);
    if (tick >= 0) {
      inputs.add(
          new Given(id, Math.min(tick, length + 1), old.lane, old.words, old.isAnswer, old.effect));
      inputs.sort(Comparator.comparingLong(Given::tick));
    }
  }

  /** Forgets what came after a tick. */
  void cutAfter(long tick) {
    inputs.removeIf(input -> input.tick > tick);
    cues.keySet().removeIf(from -> from > tick);
    length = tick;
  }

  /** Returns a tape that starts with the answers that this one ends with. */
  InputLog restarted() {
    Map<String, Given> last = new LinkedHashMap<>();
    inputs.stream().filter(Given::isAnswer).forEach(answer -> last.put(answer.lane, answer));
    InputLog next = new InputLog();
    last.values().forEach(answer -> next.add(0, answer.lane, answer.words, true, answer.effect));
    return next;
  }

  /** Sets the answers with which a tick ran. */
  void giveAnswers(Instance machine, Switches game, long tick) {
    inputs.stream()
        .filter(input -> input.isAnswer && input.tick <= tick)
        .forEach(answer -> answer.effect.accept(machine, game));
  }

  /**
   * Plays a new machine, and then gives it what waits for its next tick.
   *
   * @param ticked is run after the start and after each tick
   * @throws Failure if a tick fails
   */
  void play(Instance machine, Switches game, Runnable ticked) {
    machine.seed(seed);
    machine.attach(game.cues(machine));
    if (load != null) {
      giveAnswers(machine, game, 0);
      Mapping.apply(load, machine.executable(), machine);
    }
    int next = 0;
    for (long tick = 0; tick <= length + 1; tick++) {
      for (; next < inputs.size() && inputs.get(next).tick <= tick; next++) {
        inputs.get(next).effect.accept(machine, game);
      }
      if (cues.containsKey(tick) || tick > length) {
        game.cues(machine).await(cues.getOrDefault(tick, Map.of()));
      }
      if (tick > length) {
        return;
      } else if (tick > 0) {
        machine.tick();
      } else if (!machine.isStarted()) {
        machine.start();
      }
      ticked.run();
    }
  }
}
